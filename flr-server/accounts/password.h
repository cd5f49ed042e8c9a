// Hashes and checks passwords with Argon2id, through libsodium.
// Threads: any. To bound memory, only two hashes run at once. A call throws kBusy if it has to wait
// too long for its turn.
#pragma once

#include <optional>
#include <string>

namespace flr::server {

// Returns a text that holds the hash, its salt and its cost. Throws kInvalid if the password is
// empty or longer than 1024 bytes.
std::string hash_password(const std::string& password);

// Returns false if `hash` is nullopt, but takes as long as a real check, so that timing does not
// tell who has an account.
bool password_matches(const std::optional<std::string>& hash, const std::string& password);

}  // namespace flr::server
