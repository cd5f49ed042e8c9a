// Tokens stand for a user in every call. They are random, and stored only as hashes.
// Threads: any.
#pragma once

#include "flr-server/accounts/users.h"

namespace flr::server {

std::string random_token();

class Tokens {
 public:
  explicit Tokens(AccountsFile& file) : file_(file) {}

  // `lifetime` is in seconds; 0 for no end.
  std::string create(const User& user, const std::string& label, std::uint64_t lifetime);
  // Nothing if the token is unknown, revoked or expired, or its user is disabled. Never cached,
  // so each of those takes effect at the next call.
  std::optional<User> user_of(const std::string& token);
  void revoke(const std::string& token);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
