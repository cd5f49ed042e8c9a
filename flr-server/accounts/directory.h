// The users who log in through an LDAP directory. Each gets an account here when they are first
// needed, and their name, address and groups follow the directory's. An account that an admin made
// here is never asked about, so its user gets in while the directory is down. Threads: any.
#pragma once

#include <atomic>
#include <functional>
#include <stop_token>

#include "flr-server/accounts/ldap.h"
#include "flr-server/accounts/users.h"

namespace flr::server {

struct Accounts;

// Its functions throw kBusy if the directory does not answer.
class Directory {
 public:
  Directory(Accounts& accounts, LdapSettings settings)
      : accounts_(accounts), settings_(std::move(settings)) {}

  // Returns nullopt for an unknown or disabled user, or a wrong password.
  std::optional<User> check_password(const std::string& name, const std::string& password);
  // Makes sure that this person has an account. Returns nullopt if the directory lacks them.
  std::optional<User> fetch(const std::string& name);
  bool has(const std::string& name);

  // Asks about all of its users. Those whom it lacks lose their access, and all their tokens. The
  // others' tokens work for the time of grace from now.
  void check_everyone(const std::stop_token& stop);

 private:
  // Runs `work` on a new connection. Only a few run at once, so that a directory that hangs leaves
  // workers for everyone else.
  void with_connection(const std::function<void(LdapConnection&)>& work);
  // Returns nullopt if a local account has the name.
  std::optional<User> take_over(const LdapPerson& person);
  std::optional<User> take_over_and_trust(const LdapPerson& person);
  void shut_out(const User& user);

  Accounts& accounts_;
  const LdapSettings settings_;
  std::atomic<int> connections_ = 0;
};

}  // namespace flr::server
