// Who may do what in each collection. Threads: any.
#pragma once

#include "flr-server/accounts/users.h"
#include "lib/api/call.h"

namespace flr::server {

class Rights {
 public:
  explicit Rights(AccountsFile& file) : file_(file) {}

  // A site admin is an admin everywhere, and anyone may read a public collection.
  api::Role role_of(const std::optional<User>& user, const std::string& collection);
  bool is_public(const std::string& collection);
  // For a new collection: forgets what an earlier one of that name allowed.
  void reset(const std::string& collection, bool is_public);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
