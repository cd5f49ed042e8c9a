// Tokens, which identify the user in every call. They are random, and only their hashes are stored.
// Owns the table `tokens`. Threads: any.
#pragma once

#include "flr-server/accounts/users.h"

namespace flr::server {

// Returns a new random text in the format of a token. It is not stored.
std::string random_token();

// How a token came to be. Tokens from logins end when the password changes.
enum class TokenOrigin { kRequested, kLogin };

class Tokens {
 public:
  explicit Tokens(AccountsFile& file) : file_(file) {}

  // Returns the new token, which cannot be read back later. `lifetime` is in seconds, and 0 means
  // that it never expires. Throws kInvalid if the label or the lifetime is too long.
  std::string create(const User& user, const std::string& label, std::uint64_t lifetime,
                     TokenOrigin origin, const api::TokenLimit& limit = {});
  // Returns nullopt if the token is unknown, revoked or expired, or its user is disabled. The
  // answer is never cached, so each of those takes effect at the next call.
  std::optional<User> user_of(const std::string& token);
  // The unexpired tokens of the user with this number, or of all users for 0. Newest first.
  std::vector<api::TokenInfo> list(std::uint64_t user);
  // Revokes a token by its number, if it belongs to `user`; 0 matches any user. Returns whether
  // there was such a token.
  bool revoke(std::uint64_t number, std::uint64_t user);

  // Revokes a token by its text. Does nothing if it is unknown.
  void revoke(const std::string& token);
  // Revokes the user's tokens that came from logins, except for one.
  void revoke_logins(const User& user, const std::string& except_token);

  // Revokes all of the user's tokens.
  void revoke_all(const User& user);

  // For the catalog's transaction: the limits of tokens follow a collection to its new name.
  static void rename_collection(sqlite::Database& database, const std::string& from,
                                const std::string& to);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
