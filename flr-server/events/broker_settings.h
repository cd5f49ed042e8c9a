// The section [MQTT] of config.ini.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace flr::server {

struct BrokerSettings {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;  // 0 for the default: 1883, or 8883 with TLS.
  std::string topic = "flr";
  std::string user;
  std::string password;
  bool uses_tls = false;
  std::filesystem::path ca;  // Empty for the system's authorities.
  std::filesystem::path certificate;
  std::filesystem::path key;

  // Returns false for an unknown key. Throws kInvalid for a bad value.
  bool apply(const std::string& name, std::string_view value);
  // Call it after the last key. Throws kInvalid, with `failure` as its message, if they do not fit.
  void finish(const std::filesystem::path& folder, const std::string& failure);
};

}  // namespace flr::server
