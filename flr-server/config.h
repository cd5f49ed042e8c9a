// The server's settings, read from config.ini. conf/config.ini explains each of them.
#pragma once

#include <chrono>
#include <filesystem>

#include "flr-server/accounts/ldap_settings.h"
#include "flr-server/accounts/login_limit.h"
#include "flr-server/events/allowed_hosts.h"
#include "flr-server/events/broker_settings.h"
#include "flr-server/events/mail_settings.h"
#include "flr-server/log.h"
#include "flr-server/previews/preview_settings.h"
#include "flr-server/storage/storage_settings.h"
#include "lib/api/call.h"
#include "lib/nymph/server.h"
#include "lib/nymph/socket.h"

namespace flr::server {

struct Config {
  nymph::Address listen{.port = api::kDefaultPort};
  std::chrono::milliseconds timeout = std::chrono::seconds(30);

  nymph::Plain plain = nymph::Plain::kLoopback;
  std::filesystem::path certificate = "certificate.pem";
  std::filesystem::path key = "key.pem";
  LoginPolicy login;
  std::string web_host = "127.0.0.1";
  bool uses_https = false;
  std::string dashboard_url;  // As users reach it, without a slash at its end. It may be empty.
  std::vector<std::string> proxies;  // IP addresses, each perhaps with the length of a prefix.
  std::string client_url;            // As users reach the server. It may be empty.
  std::chrono::seconds keep_deleted = std::chrono::days(30);
  std::chrono::seconds retention_interval = std::chrono::days(1);
  std::vector<std::string> caches;  // IP addresses.
  StorageSettings storage;
  PreviewSettings previews;
  LogFormat log_format = LogFormat::kText;
  std::optional<LdapSettings> ldap;
  std::optional<BrokerSettings> mqtt;
  std::optional<MailSettings> mail;
  AllowedHosts webhook_hosts;

  // Throws kInvalid, naming the line, on anything that it does not understand.
  static Config read(const std::filesystem::path& path);

  // Only [Storage], so that a mistake in another section stops no backup or admin command.
  static StorageSettings read_storage(const std::filesystem::path& path);

  // Throws kInvalid if the certificate or its key cannot be used.
  [[nodiscard]] nymph::Tls load_tls() const;
};

// The name of the section that this line of config.ini starts, in lower case.
std::optional<std::string> section_of(std::string_view line);

}  // namespace flr::server
