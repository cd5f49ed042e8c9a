#include "flr-server/accounts/users.h"

#include "flr-server/accounts/password.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {

void Users::add(const std::string& name, const std::optional<std::string>& password, bool admin) {
  constexpr std::size_t kMaxBytes = 64;
  const std::string failure = "cannot add the user " + quote(name);
  if (name.empty() || name.size() > kMaxBytes || printable(name) != name || trim(name) != name ||
      name == "*" || name[0] == '(') {
    throw Error(Code::kInvalid, failure,
                "a name is 1 to 64 bytes of printable UTF-8, with no space at either end; it is "
                "not '*', and does not start with '('",
                "choose another name");
  }
  const auto hash = password ? std::optional(hash_password(*password)) : std::nullopt;
  if (file_.lock()->run("INSERT OR IGNORE INTO users(name, password, admin) VALUES (?, ?, ?)",
                        composed(name), hash, admin) == 0) {
    throw Error(Code::kExists, failure, "there already is one of that name", "choose another name");
  }
}

std::optional<User> Users::find(const std::string& name) {
  const auto row = file_.lock()->select_one<std::uint64_t, std::string, bool>(
      "SELECT number, name, admin FROM users WHERE name = ?", composed(name));
  if (!row) {
    return std::nullopt;
  }
  const auto& [number, stored_name, admin] = *row;
  return User{number, stored_name, admin};
}

User Users::get(const std::string& name) {
  std::optional<User> user = find(name);
  if (!user) {
    throw Error(Code::kNotFound, "there is no user " + quote(name), "", {Reason::kNoSuchUser});
  }
  return std::move(*user);
}

std::vector<api::UserInfo> Users::list() {
  const auto connection = file_.lock();
  std::vector<api::UserInfo> users;
  auto rows = connection->select<std::string, bool, bool>(
      "SELECT name, admin, disabled FROM users ORDER BY name");
  for (const auto& [name, admin, disabled] : rows) {
    users.push_back({name, admin, disabled});
  }
  return users;
}

void Users::set_password(const User& user, const std::string& password) {
  const std::string hash = hash_password(password);
  file_.lock()->run("UPDATE users SET password = ? WHERE number = ?", hash, user.number);
}

void Users::set_disabled(const User& user, bool disabled) {
  file_.lock()->run("UPDATE users SET disabled = ? WHERE number = ?", disabled, user.number);
}

std::optional<User> Users::check_password(const std::string& name, const std::string& password) {
  const auto hash = file_.lock()->text("SELECT password FROM users WHERE name = ? AND NOT disabled",
                                       composed(name));
  return password_matches(hash, password) ? std::optional(get(name)) : std::nullopt;
}

}  // namespace flr::server
