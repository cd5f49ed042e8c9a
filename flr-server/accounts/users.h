// Users and their passwords. Names match whatever the case of their ASCII letters. A user can be
// disabled, but never deleted. Owns the table `users`. Threads: any.
#pragma once

#include <optional>
#include <string>

#include "flr-server/accounts/accounts_file.h"
#include "lib/api/account_calls.h"

namespace flr::server {

struct User {
  std::uint64_t number = 0;  // 0 for the owner of the data folder, who has no account.
  std::string name;
  bool admin = false;
  std::int64_t token_expires = 0;  // When the token of this call expires, or 0 for never.
  api::TokenLimit limit;           // Of the token of this call.

  // As access.h numbers the holders of rules.
  [[nodiscard]] std::int64_t grantee() const { return static_cast<std::int64_t>(number); }
};

// Whether a text can stand for one recipient in a mail's header, as in "ana@example.com".
bool is_mail_address(std::string_view text);

class Users {
 public:
  explicit Users(AccountsFile& file) : file_(file) {}

  // A user without a password can use only tokens. Throws kInvalid or kExists.
  void add(const api::AddUser& request);
  std::optional<User> find(const std::string& name);
  // Like find(), but throws kNotFound if there is no such user.
  User get(const std::string& name);
  std::vector<api::UserInfo> list();
  api::UserInfo info(const User& user);

  // Throws kInvalid for a full name or an address that cannot be used.
  void set_profile(const User& user, const api::SetProfile& request);

  void set_password(const User& user, const std::string& password);
  void set_disabled(const User& user, bool disabled);
  // Returns nullopt for an unknown or disabled user, or a wrong password. It does not limit
  // guesses; see LoginLimit.
  std::optional<User> check_password(const std::string& name, const std::string& password);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
