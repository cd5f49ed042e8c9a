// Groups of users. Names match whatever the case of their ASCII letters. Owns the tables `groups`
// and `members`. Threads: any.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flr-server/accounts/access.h"
#include "flr-server/accounts/users.h"
#include "lib/api/group_calls.h"

namespace flr::server {

class Groups {
 public:
  explicit Groups(AccountsFile& file) : file_(file) {}

  // Throws kInvalid or kExists.
  Grantee create(const std::string& name);
  std::optional<Grantee> find(const std::string& name);
  // Like find(), but throws kNotFound if there is no such group.
  Grantee get(const std::string& name);
  // Deletes it with its members and its rules.
  void remove(Grantee group);

  api::Group describe(Grantee group);
  std::vector<api::Group> list();
  // The names of the user's groups, sorted.
  std::vector<std::string> names_for(const User& user);

  // Changes all of these members or none. Throws kNotFound if one that is to be removed is none,
  // and kConflict if the directory would only put them back.
  void edit(Grantee group, std::span<const User> added, std::span<const User> removed);

  // Makes these the groups in which the directory has the user, and creates those that are new.
  // Memberships that an admin added stay. Returns the names that no group can have.
  std::vector<std::string> set_from_directory(const User& user,
                                              const std::vector<std::string>& names);
  // Turns the memberships from the directory into ones that an admin added.
  void keep_as_local(const User& user) {
    file_.lock()->run("UPDATE members SET from_directory = 0 WHERE user = ?", user.number);
  }

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
