#include "flr-server/events/mail_settings.h"

#include <map>

#include "flr-server/accounts/users.h"
#include "flr-server/setting_values.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {

bool MailSettings::apply(const std::string& key, std::string_view value) {
  const std::map<std::string, std::string*> texts = {
      {"host", &host}, {"from", &from}, {"user", &user}, {"password", &password}};
  if (key == "from" && !is_mail_address(value)) {
    throw Error(Code::kInvalid,
                quote(value) + " is not a bare mail address, such as flr@example.com");
  }
  if (texts.contains(key)) {
    *texts.at(key) = value;
  } else if (key == "port") {
    port = number_in(value, 1, UINT16_MAX);
  } else if (key == "tls") {
    tls = parse_name<MailTls>(value);
  } else if (key == "ca") {
    ca = value;
  } else {
    return false;
  }
  return true;
}

void MailSettings::finish(const std::filesystem::path& folder, const std::string& failure) {
  if (from.empty()) {
    throw Error(Code::kInvalid, failure, "[Mail] names no sender", "set 'from' to an address");
  }
  find_setting_file(ca, folder, "Mail", failure);
}

}  // namespace flr::server
