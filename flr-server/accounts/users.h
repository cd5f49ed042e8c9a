// Users and their passwords. Names match whatever the case of their ASCII letters. A user can be
// disabled, but never deleted. Owns the table `users`. Threads: any.
#pragma once

#include <optional>
#include <string>

#include "flr-server/accounts/accounts_file.h"
#include "lib/api/account_calls.h"

namespace flr::server {

// Who checks a user's password. The numbers are part of the storage format.
enum class UserSource { kLocal = 0, kDirectory = 1, kRemovedFromDirectory = 2 };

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

  // It ends their invitation. Throws kConflict for a user of the directory.
  void set_password(const User& user, const std::string& password);
  void set_disabled(const User& user, bool disabled);
  // Returns nullopt for an unknown or disabled user, or a wrong password. It does not limit
  // guesses; see LoginLimit.
  std::optional<User> check_password(const std::string& name, const std::string& password);

  // ---- Invitations.

  // Returns the code with which the user can choose a password until that time. Throws kConflict
  // for a user of the directory.
  std::string invite(const User& user, std::int64_t until);
  // Both throw kNotFound unless the code is good, and its user is enabled. The second spends it.
  User invited_with(const std::string& code);
  User accept_invitation(const std::string& code, const std::string& password);

  // ---- Users of the LDAP directory; see directory.h.

  // Adds a user who has no password here. Does nothing if the name is taken.
  void add_from_directory(const std::string& name);
  // It removes their password and their invitation.
  void set_source(const User& user, UserSource source);
  // Those who log in through the directory, without those whom it has removed.
  std::vector<User> of_directory();
  // Their tokens work until that time. It also takes back a removal.
  void trust_until(std::span<const User> users, std::int64_t time);
  void set_admin(const User& user, bool admin);

 private:
  void require_local(const User& user);

  AccountsFile& file_;
};

}  // namespace flr::server
