#include "flr-server/accounts/rights.h"

#include <algorithm>

#include "lib/base/text.h"

namespace flr::server {
namespace {

using api::Role;

Role highest_role(const api::TokenLimit& limit, const std::string& collection) {
  if (limit.allows(collection, api::TokenRole::kAdmin)) {
    return Role::kAdmin;
  }
  if (limit.allows(collection, api::TokenRole::kWrite)) {
    return Role::kWrite;
  }
  return limit.allows(collection, api::TokenRole::kRead) ? Role::kRead : Role::kNone;
}

void add_rules_of(sqlite::Database& database, const std::string& collection, Grantee grantee,
                  std::vector<AccessRule>& rules) {
  auto rows = database.select<std::string, Role, bool>(
      "SELECT folder, role, 0 FROM roles WHERE collection = ?1 AND user = ?2 UNION ALL"
      " SELECT folder, role, 1 FROM sights WHERE collection = ?1 AND user = ?2",
      collection, grantee);
  for (auto [folder, role, limits_sight] : rows) {
    rules.push_back({grantee, std::move(folder), role, limits_sight});
  }
}

std::vector<AccessRule> rules_for_user(sqlite::Database& database, const std::string& collection,
                                       Grantee user) {
  std::vector<AccessRule> rules;
  add_rules_of(database, collection, kForEveryone, rules);
  add_rules_of(database, collection, user, rules);
  for (const Grantee group :
       database.select<Grantee>("SELECT -group_number FROM members WHERE user = ?", user)) {
    add_rules_of(database, collection, group, rules);
  }
  return rules;
}

bool is_public_in(sqlite::Database& database, const std::string& collection) {
  return database.exists("SELECT 1 FROM public_collections WHERE collection = ?", collection);
}

void put_sight_rule(sqlite::Database& database, const std::string& collection,
                    const AccessRule& rule) {
  if (is_public_in(database, collection)) {
    throw Error(Code::kConflict, "a public collection can hide nothing",
                "anyone may read all of it without logging in", {Reason::kPublicHidesNothing});
  }
  const char* const sql =
      "INSERT OR REPLACE INTO sights(collection, user, folder, role) VALUES (?, ?, ?, ?)";
  database.run(sql, collection, rule.grantee, rule.folder, rule.role);
  if (rule.role == Role::kNone) {
    return;
  }
  database.run("DELETE FROM roles WHERE collection = ? AND user = ? AND folder IN ('', ?)",
               collection, rule.grantee, rule.folder);
  if (rule.grantee > kForEveryone) {
    database.run(sql, collection, rule.grantee, "", Role::kNone);
  }
}

// Whether a rule about writing is all that would let the user in.
bool needs_reading_role(sqlite::Database& database, const std::string& collection, Grantee user) {
  return std::ranges::none_of(
      rules_for_user(database, collection, user), [](const AccessRule& rule) {
        return rule.folder.empty() || (rule.limits_sight && rule.role != Role::kNone);
      });
}

void put_role(sqlite::Database& database, const std::string& collection, const AccessRule& rule) {
  const char* const sql =
      "INSERT OR REPLACE INTO roles(collection, user, folder, role) VALUES (?, ?, ?, ?)";
  database.run(sql, collection, rule.grantee, rule.folder, rule.role);
  if (rule.folder.empty()) {
    database.run(
        "DELETE FROM sights WHERE collection = ? AND user = ? AND (folder = '' OR role != ?)",
        collection, rule.grantee, Role::kNone);
  } else if (rule.grantee > kForEveryone &&
             needs_reading_role(database, collection, rule.grantee)) {
    database.run(sql, collection, rule.grantee, "", Role::kRead);
  }
}

}  // namespace

std::shared_ptr<const UserAccess> Rights::access_of(const User& user,
                                                    const std::string& collection) {
  constexpr std::size_t kMaxKnown = 10'000;
  if (user.admin) {
    static const auto everything = std::make_shared<const UserAccess>(
        decide_access(std::array{AccessRule{.role = Role::kAdmin}}));
    return everything;
  }
  const auto connection = file_.lock();
  const std::uint64_t writes = connection->total_changes();
  if (std::exchange(writes_when_known_, writes) != writes || known_.size() == kMaxKnown) {
    known_.clear();
  }
  if (const auto found = known_.find({user.number, collection}); found != known_.end()) {
    return found->second;
  }
  const auto rules = rules_for_user(connection.database, collection, user.grantee());
  auto access = std::make_shared<const UserAccess>(decide_access(rules));
  // A name that has no rules may be any text that a caller made up.
  if (!rules.empty()) {
    known_[{user.number, collection}] = access;
  }
  return access;
}

std::pair<Role, std::shared_ptr<const Sight>> Rights::role_and_sight(
    const std::optional<User>& user, const std::string& collection) {
  if (user) {
    const std::shared_ptr<const UserAccess> access = access_of(*user, collection);
    if (const Role role = std::min(access->role, highest_role(user->limit, collection));
        role != Role::kNone) {
      return {role, access->sight};
    }
  }
  return {is_public(collection) ? Role::kRead : Role::kNone, nullptr};
}

Role Rights::role_of(const std::optional<User>& user, const std::string& collection) {
  return role_and_sight(user, collection).first;
}

WriteRules Rights::write_rules(const User& user, const std::string& collection) {
  const bool token_may_write = user.limit.allows(collection, api::TokenRole::kWrite);
  return token_may_write ? access_of(user, collection)->writes : UserAccess().writes;
}

void Rights::grant(const std::string& collection, const AccessRule& rule) {
  AccessRule usual = rule;
  usual.folder = composed(rule.folder);
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  (rule.limits_sight ? put_sight_rule : put_role)(connection.database, collection, usual);
  transaction.commit();
}

bool Rights::revoke(const std::string& collection, Grantee grantee, const std::string& folder) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  std::int64_t removed =
      connection->run("DELETE FROM roles WHERE collection = ? AND user = ? AND ? IN ('', folder)",
                      collection, grantee, composed(folder));
  if (!folder.empty()) {
    removed +=
        connection->run("DELETE FROM sights WHERE collection = ? AND user = ? AND folder = ?",
                        collection, grantee, composed(folder));
  } else {
    removed += connection->run("DELETE FROM sights WHERE collection = ? AND user = ? AND role != ?",
                               collection, grantee, Role::kNone);
    // The rule that hides the root may keep a group's role from them. It then goes only when it is
    // all that is left to revoke, so that taking rights away never widens them by the way.
    removed += connection->run(
        "DELETE FROM sights WHERE collection = ?1 AND user = ?2 AND folder = '' AND (?3 OR NOT "
        "EXISTS"
        " (SELECT 1 FROM members m JOIN roles r ON r.user = -m.group_number"
        "  WHERE m.user = ?2 AND r.collection = ?1 AND r.folder = ''))",
        collection, grantee, removed == 0);
  }
  transaction.commit();
  return removed > 0;
}

std::vector<AccessRule> Rights::rules_of(const std::string& collection, Grantee grantee) {
  std::vector<AccessRule> rules;
  add_rules_of(file_.lock().database, collection, grantee, rules);
  return rules;
}

std::vector<api::Grant> Rights::grants(const std::string& collection) {
  const auto connection = file_.lock();
  // Beside an `only` rule, the one that hides the root goes without saying.
  auto rows = connection->select<std::string, Role, std::string, bool>(
      "SELECT coalesce(u.name, '@' || g.name, ?1) AS name, r.role, r.folder, r.is_only FROM ("
      "  SELECT user, role, folder, 0 AS is_only FROM roles WHERE collection = ?2 UNION ALL"
      "  SELECT user, role, folder, role != ?3 FROM sights s WHERE collection = ?2 AND (folder != "
      "''"
      "    OR NOT EXISTS (SELECT 1 FROM sights WHERE collection = ?2 AND user = s.user AND role != "
      "?3))"
      ") r LEFT JOIN users u ON u.number = r.user LEFT JOIN groups g ON g.number = -r.user"
      " ORDER BY r.folder, u.name, g.name",
      api::kEveryone, collection, Role::kNone);
  std::vector<api::Grant> grants;
  for (const auto& [user, role, folder, only] : rows) {
    grants.push_back({user, role, folder, only});
  }
  return grants;
}

std::optional<std::string> Rights::collection_that_hides_from(Grantee grantee) {
  return file_.lock()->text("SELECT collection FROM sights WHERE user = ? AND role = ?", grantee,
                            Role::kNone);
}

bool Rights::hides_anything(const std::string& collection) {
  return file_.lock()->exists("SELECT 1 FROM sights WHERE collection = ?", collection);
}

bool Rights::is_public(const std::string& collection) {
  return is_public_in(file_.lock().database, collection);
}

void Rights::set_public(const std::string& collection, bool is_public) {
  const auto connection = file_.lock();
  if (is_public && connection->exists("SELECT 1 FROM sights WHERE collection = ?", collection)) {
    throw Error(Code::kConflict, "a public collection can hide nothing",
                "this one has rules that hide folders from some users",
                "revoke those rules first, if anyone may read all of it");
  }
  connection->run(is_public ? "INSERT OR IGNORE INTO public_collections(collection) VALUES (?)"
                            : "DELETE FROM public_collections WHERE collection = ?",
                  collection);
}

void Rights::reset(const std::string& collection) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  move_rules(connection.database, collection, std::nullopt);
  transaction.commit();
}

void Rights::move_rules(sqlite::Database& database, const std::string& from,
                        const std::optional<std::string>& to) {
  const std::string& emptied = to ? *to : from;
  database.run("DELETE FROM roles WHERE collection = ?", emptied);
  database.run("DELETE FROM sights WHERE collection = ?", emptied);
  database.run("DELETE FROM public_collections WHERE collection = ?", emptied);
  database.run("UPDATE roles SET collection = ? WHERE collection = ?", emptied, from);
  database.run("UPDATE sights SET collection = ? WHERE collection = ?", emptied, from);
  database.run("UPDATE public_collections SET collection = ? WHERE collection = ?", emptied, from);
}

void Rights::remove_rules_of(sqlite::Database& database, Grantee grantee) {
  database.run("DELETE FROM roles WHERE user = ?", grantee);
  database.run("DELETE FROM sights WHERE user = ?", grantee);
}

}  // namespace flr::server
