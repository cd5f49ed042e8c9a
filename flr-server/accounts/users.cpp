#include "flr-server/accounts/users.h"

#include "flr-server/accounts/password.h"
#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"
#include "lib/os/machine.h"

namespace flr::server {

namespace {

void check_user_name(const std::string& name) {
  constexpr std::size_t kMaxBytes = 64;
  if (name.empty() || name.size() > kMaxBytes || printable(name) != name || trim(name) != name ||
      name == "*" || name[0] == '(') {
    throw Error(Code::kInvalid, "cannot add the user " + quote(name),
                "a name is 1 to 64 bytes of printable UTF-8, with no space at either end; it is "
                "not '*', and does not start with '('",
                "choose another name");
  }
}

Error no_such_invitation() {
  return {Code::kNotFound, "there is no such invitation",
          "it is incomplete, has expired, or has been used",
          "log in if you have chosen a password already, or else ask for a new invitation"};
}

void check_profile(std::string_view full_name, std::string_view email) {
  constexpr std::size_t kMaxFullNameBytes = 200;
  if (full_name.size() > kMaxFullNameBytes || printable(full_name) != full_name) {
    throw Error(Code::kInvalid, "cannot use that full name",
                "it is one line of up to 200 bytes of printable UTF-8", "correct it");
  }
  if (!email.empty() && !is_mail_address(email)) {
    throw Error(Code::kInvalid, quote(email) + " is not a mail address", "",
                "write it in ASCII and without a name, as in ana@example.com");
  }
}

}  // namespace

bool is_mail_address(std::string_view text) {
  constexpr std::size_t kMaxBytes = 254;
  const auto is_plain = [](char byte) {
    return byte > ' ' && byte <= '~' && !is_one_of(byte, "<>()[],;:\\\"");
  };
  const std::vector<std::string_view> parts = split(text, '@');
  return text.size() <= kMaxBytes && std::ranges::all_of(text, is_plain) && parts.size() == 2 &&
         !parts[0].empty() && !parts[1].empty();
}

void Users::add(const api::AddUser& request) {
  const auto& [name, password, admin, full_name, email] = request;
  check_user_name(name);
  check_profile(trim(full_name), trim(email));
  const auto hash = password ? std::optional(hash_password(*password)) : std::nullopt;
  if (file_.lock()->run("INSERT OR IGNORE INTO users(name, password, admin, full_name, email)"
                        " VALUES (?, ?, ?, ?, ?)",
                        composed(name), hash, admin, trim(full_name), trim(email)) == 0) {
    throw Error(Code::kExists, "cannot add the user " + quote(name),
                "there already is one of that name", "choose another name");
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
  auto rows = connection->select<std::string, bool, bool, std::string, std::string, UserSource>(
      "SELECT name, admin, disabled, full_name, email, source FROM users ORDER BY name");
  for (const auto& [name, admin, disabled, full_name, email, source] : rows) {
    users.push_back({name, admin, disabled || source == UserSource::kRemovedFromDirectory,
                     full_name, email, source != UserSource::kLocal});
  }
  return users;
}

api::UserInfo Users::info(const User& user) {
  const auto row = file_.lock()->select_one<bool, std::string, std::string, UserSource>(
      "SELECT disabled, full_name, email, source FROM users WHERE number = ?", user.number);
  // The owner of the data folder has no row.
  const auto [disabled, full_name, email, source] = row.value_or(decltype(row)::value_type());
  return {user.name, user.admin, disabled || source == UserSource::kRemovedFromDirectory,
          full_name, email,      source != UserSource::kLocal};
}

void Users::set_profile(const User& user, const api::SetProfile& request) {
  const api::UserInfo old = info(user);
  const std::string full_name(trim(request.full_name.value_or(old.full_name)));
  const std::string email(trim(request.email.value_or(old.email)));
  check_profile(full_name, email);
  file_.lock()->run("UPDATE users SET full_name = ?, email = ? WHERE number = ?", full_name, email,
                    user.number);
}

void Users::set_password(const User& user, const std::string& password) {
  require_local(user);
  const std::string hash = hash_password(password);
  file_.lock()->run("UPDATE users SET password = ?, invitation = NULL WHERE number = ?", hash,
                    user.number);
}

void Users::require_local(const User& user) {
  if (info(user).from_directory) {
    throw Error(Code::kConflict, quote(user.name) + " has no password here",
                "they log in through the LDAP directory", "change the password there");
  }
}

std::string Users::invite(const User& user, std::int64_t until) {
  require_local(user);
  std::string code = to_hex(random_bytes(20));
  file_.lock()->run("UPDATE users SET invitation = ?, invited_until = ? WHERE number = ?",
                    sqlite::Blob{sha256(code)}, until, user.number);
  return code;
}

User Users::invited_with(const std::string& code) {
  const auto name = file_.lock()->text(
      "SELECT name FROM users WHERE invitation = ? AND invited_until > ? AND NOT disabled",
      sqlite::Blob{sha256(code)}, now_seconds());
  if (!name) {
    throw no_such_invitation();
  }
  return get(*name);
}

User Users::accept_invitation(const std::string& code, const std::string& password) {
  // The code is checked first, so that strangers cannot keep the server hashing.
  User user = invited_with(code);
  const std::string hash = hash_password(password);
  if (file_.lock()->run("UPDATE users SET password = ?, invitation = NULL WHERE invitation = ?",
                        hash, sqlite::Blob{sha256(code)}) == 0) {
    throw no_such_invitation();
  }
  return user;
}

void Users::add_from_directory(const std::string& name) {
  check_user_name(name);
  file_.lock()->run("INSERT OR IGNORE INTO users(name, admin, source) VALUES (?, 0, ?)",
                    composed(name), UserSource::kDirectory);
}

void Users::set_source(const User& user, UserSource source) {
  file_.lock()->run(
      "UPDATE users SET source = ?, trusted_until = 0, password = NULL, invitation = NULL WHERE "
      "number = ?",
      source, user.number);
}

std::vector<User> Users::of_directory() {
  const auto connection = file_.lock();
  auto rows = connection->select<std::uint64_t, std::string, bool>(
      "SELECT number, name, admin FROM users WHERE source = ?", UserSource::kDirectory);
  std::vector<User> users;
  for (const auto& [number, name, admin] : rows) {
    users.push_back({number, name, admin});
  }
  return users;
}

void Users::trust_until(std::span<const User> users, std::int64_t time) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  for (const User& user : users) {
    connection->run(
        "UPDATE users SET source = ?, trusted_until = ? WHERE number = ? AND source != ?",
        UserSource::kDirectory, time, user.number, UserSource::kLocal);
  }
  transaction.commit();
}

void Users::set_admin(const User& user, bool admin) {
  file_.lock()->run("UPDATE users SET admin = ?1 WHERE number = ?2 AND admin != ?1", admin,
                    user.number);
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
