#include "flr-server/accounts/rights.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::server {

bool WriteRules::allow(std::string_view path) const {
  const std::string usual = composed(path);
  std::string_view folder = usual;
  while (!by_folder_.contains(folder)) {
    folder = parent_path(folder);
  }
  return by_folder_.find(folder)->second;
}

bool WriteRules::allow_anything() const {
  return std::ranges::any_of(by_folder_, [](const auto& rule) { return rule.second; });
}

void WriteRules::check(std::string_view path) const {
  if (!allow(path)) {
    throw Error(
        Code::kForbidden, "you may read " + quote(path) + ", but not change it", "",
        "leave that to someone who may, or ask an admin of the collection to grant you its folder");
  }
}

api::Role Rights::granted_role(const User& user, const std::string& collection) {
  if (user.admin) {
    return api::Role::kAdmin;
  }
  const auto role = file_.take()->number(
      "SELECT role FROM roles WHERE collection = ? AND user = ? AND folder = ''", collection,
      user.number);
  return static_cast<api::Role>(role.value_or(0));
}

api::Role Rights::role_of(const std::optional<User>& user, const std::string& collection) {
  const api::Role granted = user ? granted_role(*user, collection) : api::Role::kNone;
  return granted == api::Role::kNone && is_public(collection) ? api::Role::kRead : granted;
}

WriteRules Rights::write_rules(const User& user, const std::string& collection) {
  const api::Role role = granted_role(user, collection);
  std::map<std::string, bool, std::less<>> by_folder = {{"", role >= api::Role::kWrite}};
  if (role == api::Role::kRead || role == api::Role::kWrite) {
    const auto turn = file_.take();
    auto rows = turn->query(
        "SELECT folder, role FROM roles WHERE collection = ? AND user IN (0, ?) ORDER BY user",
        collection, user.number);
    while (rows.next()) {
      by_folder[rows.text(0)] = static_cast<api::Role>(rows.number(1)) >= api::Role::kWrite;
    }
  }
  return WriteRules(std::move(by_folder));
}

void Rights::grant(const std::string& collection, std::uint64_t user, const std::string& folder,
                   api::Role role) {
  const auto turn = file_.take();
  sqlite::Transaction transaction(turn.database);
  turn->run("INSERT OR REPLACE INTO roles VALUES (?, ?, ?, ?)", collection, user, composed(folder),
            role);
  if (user != 0) {
    turn->run("INSERT OR IGNORE INTO roles VALUES (?, ?, '', ?)", collection, user,
              api::Role::kRead);
  }
  transaction.commit();
}

bool Rights::revoke(const std::string& collection, std::uint64_t user, const std::string& folder) {
  return file_.take()->run(
             "DELETE FROM roles WHERE collection = ? AND user = ? AND ? IN ('', folder)",
             collection, user, composed(folder)) > 0;
}

std::vector<api::Grant> Rights::grants(const std::string& collection) {
  const auto turn = file_.take();
  auto rows = turn->query(
      "SELECT coalesce(u.name, ?), r.role, r.folder FROM roles r LEFT JOIN users u ON u.number = "
      "r.user"
      " WHERE r.collection = ? ORDER BY r.folder, u.name",
      api::kEveryone, collection);
  std::vector<api::Grant> grants;
  while (rows.next()) {
    grants.push_back({rows.text(0), static_cast<api::Role>(rows.number(1)), rows.text(2)});
  }
  return grants;
}

bool Rights::is_public(const std::string& collection) {
  return file_.take()
      ->number("SELECT 1 FROM public_collections WHERE collection = ?", collection)
      .has_value();
}

void Rights::set_public(const std::string& collection, bool is_public) {
  file_.take()->run(is_public ? "INSERT OR IGNORE INTO public_collections VALUES (?)"
                              : "DELETE FROM public_collections WHERE collection = ?",
                    collection);
}

void Rights::reset(const std::string& collection) {
  file_.take()->run("DELETE FROM roles WHERE collection = ?", collection);
  set_public(collection, false);
}

}  // namespace flr::server
