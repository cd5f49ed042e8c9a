#include "flr-server/accounts/groups.h"

#include "flr-server/accounts/rights.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

bool is_group_name(const std::string& name) {
  constexpr std::size_t kMaxBytes = 64;
  return !name.empty() && name.size() <= kMaxBytes && printable(name) == name &&
         trim(name) == name && name[0] != api::kGroupMark && name.find(',') == std::string::npos;
}

}  // namespace

Grantee Groups::create(const std::string& name) {
  const std::string failure = "cannot create the group " + quote(name);
  if (!is_group_name(name)) {
    throw Error(Code::kInvalid, failure,
                "a name is 1 to 64 bytes of printable UTF-8, with no comma, and no space at either "
                "end; it does not start with '@'",
                "choose another name");
  }
  if (file_.lock()->run("INSERT OR IGNORE INTO groups(name) VALUES (?)", composed(name)) == 0) {
    throw Error(Code::kExists, failure, "there already is one of that name", "choose another name");
  }
  return get(name);
}

std::optional<Grantee> Groups::find(const std::string& name) {
  return file_.lock()->select_one<Grantee>("SELECT -number FROM groups WHERE name = ?",
                                           composed(name));
}

Grantee Groups::get(const std::string& name) {
  const std::optional<Grantee> group = find(name);
  if (!group) {
    throw Error(Code::kNotFound, "there is no group " + quote(name), "",
                {Reason::kNoSuchGroup, {}, {name}});
  }
  return *group;
}

void Groups::remove(Grantee group) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  Rights::remove_rules_of(connection.database, group);
  connection->run("DELETE FROM members WHERE group_number = ?", -group);
  connection->run("DELETE FROM groups WHERE number = ?", -group);
  transaction.commit();
}

api::Group Groups::describe(Grantee group) {
  const auto connection = file_.lock();
  api::Group described{
      connection->text("SELECT name FROM groups WHERE number = ?", -group).value_or("")};
  auto rows = connection->select<std::string, bool>(
      "SELECT u.name, m.from_directory FROM members m JOIN users u ON u.number = m.user"
      " WHERE m.group_number = ? ORDER BY u.name",
      -group);
  for (const auto& [name, from_directory] : rows) {
    described.members.push_back({name, from_directory});
  }
  return described;
}

std::vector<api::Group> Groups::list() {
  const auto numbers =
      file_.lock()->select<Grantee>("SELECT -number FROM groups ORDER BY name").all();
  std::vector<api::Group> groups;
  groups.reserve(numbers.size());
  for (const Grantee group : numbers) {
    groups.push_back(describe(group));
  }
  return groups;
}

std::vector<std::string> Groups::names_for(const User& user) {
  const auto connection = file_.lock();
  auto rows = connection->select<std::string>(
      "SELECT g.name FROM members m JOIN groups g ON g.number = m.group_number WHERE m.user = ?"
      " ORDER BY g.name",
      user.number);
  return rows.all();
}

std::vector<std::string> Groups::set_from_directory(const User& user,
                                                    const std::vector<std::string>& names) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  std::vector<std::uint64_t> left =
      connection
          ->select<std::uint64_t>(
              "SELECT group_number FROM members WHERE user = ? AND from_directory", user.number)
          .all();
  std::vector<std::string> refused;
  for (const std::string& name : names) {
    if (!is_group_name(name)) {
      refused.push_back(name);
      continue;
    }
    std::optional<std::uint64_t> group =
        connection->number("SELECT number FROM groups WHERE name = ?", composed(name));
    if (!group) {
      connection->run("INSERT INTO groups(name) VALUES (?)", composed(name));
      group = connection->last_row();
    }
    connection->run(
        "INSERT OR IGNORE INTO members(user, group_number, from_directory) VALUES (?, ?, 1)",
        user.number, *group);
    std::erase(left, *group);
  }
  for (const std::uint64_t group : left) {
    connection->run("DELETE FROM members WHERE user = ? AND group_number = ?", user.number, group);
  }
  transaction.commit();
  return refused;
}

void Groups::edit(Grantee group, std::span<const User> added, std::span<const User> removed) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  for (const User& user : added) {
    connection->run(
        "INSERT OR IGNORE INTO members(user, group_number, from_directory) VALUES (?, ?, 0)",
        user.number, -group);
  }
  for (const User& user : removed) {
    const auto from_directory = connection->select_one<bool>(
        "SELECT from_directory FROM members WHERE user = ? AND group_number = ?", user.number,
        -group);
    if (!from_directory) {
      throw Error(Code::kNotFound, quote(user.name) + " is not in that group", "",
                  "check both names");
    }
    if (*from_directory) {
      throw Error(Code::kConflict, "cannot take " + quote(user.name) + " out of that group",
                  "the LDAP directory has them in it", "remove them there");
    }
    connection->run("DELETE FROM members WHERE user = ? AND group_number = ?", user.number, -group);
  }
  transaction.commit();
}

}  // namespace flr::server
