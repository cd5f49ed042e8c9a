// Argon2id, through libsodium. Threads: any; only two hashes run at once, which bounds memory.
#pragma once

#include <optional>
#include <string>

namespace flr::server {

// The result names its own cost and salt. Throws kInvalid for an empty or huge password.
std::string hash_password(const std::string& password);

// Takes as long without a hash as with one, so that timing does not tell who has an account.
bool password_matches(const std::optional<std::string>& hash, const std::string& password);

}  // namespace flr::server
