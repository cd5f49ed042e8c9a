// Who may do what in each collection. Threads: any.
#pragma once

#include <map>
#include <optional>

#include "flr-server/accounts/users.h"
#include "lib/api/access_calls.h"

namespace flr::server {

// Where one user may write: the rule of the deepest folder that has one decides.
class WriteRules {
 public:
  // Whether they may, by folder. "" is the whole collection, and must be there.
  explicit WriteRules(std::map<std::string, bool, std::less<>> by_folder)
      : by_folder_(std::move(by_folder)) {}

  [[nodiscard]] bool allow(std::string_view path) const;
  [[nodiscard]] bool allow_anything() const;

  // Throws kForbidden.
  void check(std::string_view path) const;

 private:
  std::map<std::string, bool, std::less<>> by_folder_;
};

class Rights {
 public:
  explicit Rights(AccountsFile& file) : file_(file) {}

  // A site admin is an admin everywhere, and anyone may read a public collection.
  api::Role role_of(const std::optional<User>& user, const std::string& collection);

  // Rules bind no admin. For one folder, a user's own rule wins over that for everyone.
  WriteRules write_rules(const User& user, const std::string& collection);

  // User 0 is everyone, and needs a folder. A folder's rule also makes a newcomer a reader.
  void grant(const std::string& collection, std::uint64_t user, const std::string& folder,
             api::Role role);

  // Without a folder, takes all of the user's rules too. Returns whether there was anything to take
  // away.
  bool revoke(const std::string& collection, std::uint64_t user, const std::string& folder);

  std::vector<api::Grant> grants(const std::string& collection);

  bool is_public(const std::string& collection);
  void set_public(const std::string& collection, bool is_public);

  // For a new collection: forgets what an earlier one of that name allowed.
  void reset(const std::string& collection);

 private:
  api::Role granted_role(const User& user, const std::string& collection);

  AccountsFile& file_;
};

}  // namespace flr::server
