#include "flr-server/accounts/ldap_settings.h"

#include <fmt/core.h>

#include <map>

#include "flr-server/setting_values.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {

bool LdapSettings::apply(const std::string& key, std::string_view value) {
  const std::map<std::string, std::string*> texts = {{"user", &user},
                                                     {"password", &password},
                                                     {"base", &base},
                                                     {"name_attribute", &name_attribute},
                                                     {"group_base", &group_base},
                                                     {"admin_group", &admin_group}};
  if (texts.contains(key)) {
    *texts.at(key) = value;
  } else if (key == "url") {
    url = ascii_lower(value);
  } else if (key == "filter") {
    filter = value.starts_with('(') ? std::string(value) : fmt::format("({})", value);
  } else if (key == "ca") {
    ca = value;
  } else if (key == "interval" || key == "grace") {
    (key == "grace" ? grace : interval) = duration_in(value);
  } else {
    return false;
  }
  return true;
}

void LdapSettings::finish(const std::filesystem::path& folder, const std::string& failure) {
  // With a list, the first address alone would decide how all of them get TLS.
  if ((!url.starts_with("ldaps://") && !url.starts_with("ldap://")) ||
      url.find_first_of(" ,") != std::string::npos || base.empty()) {
    throw Error(Code::kInvalid, failure,
                "[LDAP] needs one url that starts with ldaps:// or ldap://, and a base",
                "set both");
  }
  if (user.empty() != password.empty()) {
    throw Error(Code::kInvalid, failure, "[LDAP] has only one of user and password",
                "set both, or neither");
  }
  if (!admin_group.empty() && group_base.empty()) {
    throw Error(Code::kInvalid, failure, "[LDAP] has an admin_group, but reads no groups",
                "set group_base too");
  }
  find_setting_file(ca, folder, "LDAP", failure);
}

}  // namespace flr::server
