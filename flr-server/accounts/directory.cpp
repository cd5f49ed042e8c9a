#include "flr-server/accounts/directory.h"

#include <algorithm>

#include "flr-server/accounts/accounts.h"
#include "flr-server/log.h"
#include "lib/base/at_exit.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {

void Directory::with_connection(const std::function<void(LdapConnection&)>& work) {
  constexpr int kMaxConnections = 6;
  const AtExit counted([this] { --connections_; });
  if (++connections_ > kMaxConnections) {
    throw Error(Code::kBusy, "cannot ask the LDAP directory now",
                "too many logins are waiting for it", "try again in a moment");
  }
  try {
    LdapConnection connection(settings_);
    work(connection);
  } catch (const Error& error) {
    log_event(LogEvent::kDirectoryFailed, {{"error", error.summary()}});
    throw;
  }
}

std::optional<User> Directory::take_over(const LdapPerson& person) {
  Users& users = accounts_.users;
  users.add_from_directory(person.name);
  const User user = users.get(person.name);
  const api::UserInfo known = users.info(user);
  if (!known.from_directory) {
    return std::nullopt;
  }
  for (const std::string& name : accounts_.groups.set_from_directory(user, person.groups)) {
    log_event(LogEvent::kDirectoryFailed,
              {{"error", "no group here can have the name " + quote(name)}});
  }
  if (!settings_.admin_group.empty()) {
    users.set_admin(user, std::ranges::count(person.groups, ascii_lower(settings_.admin_group),
                                             ascii_lower) > 0);
  }
  // What the directory lacks, the user may set here. An odd value there must not lock them out.
  const api::SetProfile profile{
      .full_name = person.full_name.empty() ? known.full_name : std::string(trim(person.full_name)),
      .email = person.email.empty() ? known.email : std::string(trim(person.email))};
  try {
    if (profile.full_name != known.full_name || profile.email != known.email) {
      users.set_profile(user, profile);
    }
  } catch (const Error& error) {
    log_event(LogEvent::kDirectoryFailed, {{"user", user.name}, {"error", error.summary()}});
  }
  return users.get(person.name);
}

std::optional<User> Directory::take_over_and_trust(const LdapPerson& person) {
  std::optional<User> user = take_over(person);
  if (user) {
    accounts_.users.trust_until({&*user, 1},
                                now_seconds() + (settings_.interval + settings_.grace).count());
  }
  return user;
}

std::optional<User> Directory::check_password(const std::string& name,
                                              const std::string& password) {
  std::optional<User> user;
  with_connection([&](LdapConnection& connection) {
    if (const auto person = connection.find(name);
        person && connection.accepts_password(*person, password)) {
      user = take_over_and_trust(*person);
    }
  });
  return user && !accounts_.users.info(*user).disabled ? user : std::nullopt;
}

std::optional<User> Directory::fetch(const std::string& name) {
  std::optional<User> user;
  with_connection([&](LdapConnection& connection) {
    if (const std::optional<LdapPerson> person = connection.find(name)) {
      user = take_over_and_trust(*person);
    }
  });
  return user;
}

bool Directory::has(const std::string& name) {
  bool is_found = false;
  with_connection(
      [&](LdapConnection& connection) { is_found = connection.find(name).has_value(); });
  return is_found;
}

// In this order, a kill leaves them for the next check, and no token can come back to life.
void Directory::shut_out(const User& user) {
  accounts_.tokens.revoke_all(user);
  accounts_.groups.set_from_directory(user, {});
  // Whoever gets the name next may be another person, who must not inherit the roles unasked.
  accounts_.users.set_disabled(user, true);
  accounts_.users.set_admin(user, false);
  accounts_.users.set_source(user, UserSource::kRemovedFromDirectory);
  accounts_.audit.add_own(AuditEvent::kDirectoryUserRemoved, user.name);
}

void Directory::check_everyone(const std::stop_token& stop) {
  // One user's odd entry must not hold up the others, but a directory that is gone fails for all.
  constexpr int kMaxFailuresInARow = 3;
  int failures = 0;
  std::vector<User> present;
  with_connection([&](LdapConnection& connection) {
    for (const User& user : accounts_.users.of_directory()) {
      if (stop.stop_requested() || failures == kMaxFailuresInARow) {
        return;
      }
      try {
        if (const std::optional<LdapPerson> person = connection.find(user.name)) {
          take_over(*person);
          present.push_back(user);
        } else {
          shut_out(user);
        }
        failures = 0;
      } catch (const Error& error) {
        ++failures;
        log_event(LogEvent::kDirectoryFailed, {{"user", user.name}, {"error", error.summary()}});
      }
    }
  });
  accounts_.users.trust_until(present,
                              now_seconds() + (settings_.interval + settings_.grace).count());
}

}  // namespace flr::server
