#include "flr-server/events/broker_settings.h"

#include <map>

#include "flr-server/setting_values.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {

bool BrokerSettings::apply(const std::string& name, std::string_view value) {
  const std::map<std::string, std::string*> texts = {
      {"host", &host}, {"topic", &topic}, {"user", &user}, {"password", &password}};
  const std::map<std::string, std::filesystem::path*> files = {
      {"ca", &ca}, {"certificate", &certificate}, {"key", &key}};
  if (name == "topic" &&
      (value.find_first_of("+#") != std::string::npos || printable(value) != value)) {
    throw Error(Code::kInvalid, "a topic is printable text without '+' or '#'");
  }
  if (texts.contains(name)) {
    *texts.at(name) = value;
  } else if (files.contains(name)) {
    *files.at(name) = value;
  } else if (name == "port") {
    port = number_in(value, 1, UINT16_MAX);
  } else if (name == "tls") {
    uses_tls = yes_or_no(value);
  } else {
    return false;
  }
  return true;
}

// Naming any of its files turns TLS on, so that none is ignored silently.
void BrokerSettings::finish(const std::filesystem::path& folder, const std::string& failure) {
  for (std::filesystem::path* file : {&ca, &certificate, &key}) {
    uses_tls |= !file->empty();
    find_setting_file(*file, folder, "MQTT", failure);
  }
  if (certificate.empty() != key.empty()) {
    throw Error(Code::kInvalid, failure, "[MQTT] has only one of certificate and key",
                "set both, or neither");
  }
}

}  // namespace flr::server
