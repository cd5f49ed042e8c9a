// Who may do what in each collection. Owns the tables `roles`, `sights` and `public_collections`.
// access.h says how the rules combine. Threads: any.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flr-server/accounts/access.h"
#include "flr-server/accounts/users.h"

namespace flr::server {

class Rights {
 public:
  explicit Rights(AccountsFile& file) : file_(file) {}

  // What has been granted to the user. It ignores their token's limit, and whether the collection
  // is public. A site admin is an admin of every collection.
  std::shared_ptr<const UserAccess> access_of(const User& user, const std::string& collection);
  api::Role granted_role(const User& user, const std::string& collection) {
    return access_of(user, collection)->role;
  }
  // `user` is nullopt for someone who is not logged in. Anyone may read a public collection. This
  // and write_rules() give no more than the user's token allows.
  api::Role role_of(const std::optional<User>& user, const std::string& collection);
  // The role together with the sight that it holds for, which is null if nothing is hidden.
  std::pair<api::Role, std::shared_ptr<const Sight>> role_and_sight(const std::optional<User>& user,
                                                                    const std::string& collection);
  WriteRules write_rules(const User& user, const std::string& collection);

  // Adds a rule, or replaces the one of its kind for that folder. A role in the whole collection
  // and `only` rules end each other. A user who sees nothing yet, and has no rule that limits their
  // sight, becomes a reader of everything with their first rule about writing.
  // Throws kConflict for a rule that would hide something in a public collection.
  void grant(const std::string& collection, const AccessRule& rule);
  // As api::Revoke. Returns whether there was anything to remove.
  bool revoke(const std::string& collection, Grantee grantee, const std::string& folder);
  // The rules of this one grantee.
  std::vector<AccessRule> rules_of(const std::string& collection, Grantee grantee);
  // All roles and rules, sorted by folder and then by name.
  std::vector<api::Grant> grants(const std::string& collection);
  // A collection in which a rule hides a folder from this grantee, if there is one.
  std::optional<std::string> collection_that_hides_from(Grantee grantee);

  bool hides_anything(const std::string& collection);

  bool is_public(const std::string& collection);
  // Throws kConflict if the collection would be public, and has rules that hide something.
  void set_public(const std::string& collection, bool is_public);

  // Removes all rules and makes the collection private. Call it for a new collection, so that it
  // inherits nothing from an earlier one of the same name.
  void reset(const std::string& collection);

  // These two are for a transaction of another table's owner. Without a new name, the collection's
  // rules are removed.
  static void move_rules(sqlite::Database& database, const std::string& from,
                         const std::optional<std::string>& to);
  static void remove_rules_of(sqlite::Database& database, Grantee grantee);

 private:
  AccountsFile& file_;
  // Every call asks, so the answers are kept until the next write. Both need the file's lock.
  std::map<std::pair<std::uint64_t, std::string>, std::shared_ptr<const UserAccess>> known_;
  std::uint64_t writes_when_known_ = 0;
};

}  // namespace flr::server
