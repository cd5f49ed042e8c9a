// Asks an LDAP server or Active Directory about people, through libldap and always over TLS.
// Threads: one at a time for each connection.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flr-server/accounts/ldap_settings.h"

struct ldap;

namespace flr::server {

struct LdapPerson {
  std::string dn;
  std::string name;  // As the directory spells it.
  std::string full_name;
  std::string email;
  std::vector<std::string> groups;
};

// Everything here throws kBusy if the directory gives no clear answer within a few seconds.
class LdapConnection {
 public:
  // Connects, checks the certificate, and binds as `settings.user`. `settings` must outlive this.
  explicit LdapConnection(const LdapSettings& settings);

  // Returns nullopt only if the directory says that nobody of that name passes the filter.
  std::optional<LdapPerson> find(const std::string& name);
  // After this, the connection can no longer be used to search.
  bool accepts_password(const LdapPerson& person, const std::string& password);

 private:
  // The values of the attributes that were asked for, in that order.
  struct Found {
    std::string dn;
    std::vector<std::vector<std::string>> values;
  };

  std::vector<Found> search(const std::string& base, const std::string& filter,
                            std::vector<std::string> attributes);
  int bind(const std::string& dn, const std::string& password);
  void check(int status, const char* step) const;

  const LdapSettings& settings_;
  std::shared_ptr<ldap> handle_;
};

}  // namespace flr::server
