// Tokens stand for a user in every call. They are random, and stored only as hashes.
// Threads: any.
#pragma once

#include "flr-server/accounts/users.h"

namespace flr::server {

std::string random_token();

// How a token came to be. Tokens from logins end when the password changes.
enum class TokenOrigin { kRequested, kLogin };

class Tokens {
 public:
  explicit Tokens(AccountsFile& file) : file_(file) {}

  // `lifetime` is in seconds; 0 for no end.
  std::string create(const User& user, const std::string& label, std::uint64_t lifetime,
                     TokenOrigin origin);
  // Nothing if the token is unknown, revoked or expired, or its user is disabled. Never cached,
  // so each of those takes effect at the next call.
  std::optional<User> user_of(const std::string& token);
  // In these two, user 0 means anyone. The second returns whether there was such a token.
  std::vector<api::TokenInfo> list(std::uint64_t user);
  bool revoke(std::uint64_t number, std::uint64_t user);

  void revoke(const std::string& token);
  void revoke_logins(const User& user, const std::string& except_token);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
