// The section [Mail] of config.ini.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/named_enum.h"

namespace flr::server {

// kYes is TLS from the first byte. kStarttls begins in the clear, and insists on changing to TLS.
FLR_NAMED_ENUM(MailTls, kNo, kStarttls, kYes)

struct MailSettings {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;  // 0 for the usual one: 25, 587 with STARTTLS, or 465 with TLS.
  std::string from;
  std::string user;
  std::string password;
  std::optional<MailTls> tls;  // Without it, kNo on loopback and kStarttls elsewhere.
  std::filesystem::path ca;    // Empty for the system's authorities.

  // Returns false for an unknown key. Throws kInvalid for a bad value.
  bool apply(const std::string& key, std::string_view value);
  // Call it after the last key. Throws kInvalid, with `failure` as its message, if they do not fit.
  void finish(const std::filesystem::path& folder, const std::string& failure);
};

}  // namespace flr::server
