// Users and their passwords. Names match in any letter case. Threads: any.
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
  std::int64_t token_expires = 0;  // Of the token that they came with; 0 for never.
};

class Users {
 public:
  explicit Users(AccountsFile& file) : file_(file) {}

  // Throws kInvalid or kExists.
  void add(const std::string& name, const std::optional<std::string>& password, bool admin);
  std::optional<User> find(const std::string& name);
  // Throws kNotFound.
  User get(const std::string& name);
  std::vector<api::UserInfo> list();

  void set_password(const User& user, const std::string& password);
  void set_disabled(const User& user, bool disabled);
  // Nothing for an unknown or disabled user, or a wrong password.
  std::optional<User> check_password(const std::string& name, const std::string& password);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
