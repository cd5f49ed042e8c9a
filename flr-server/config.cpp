#include "flr-server/config.h"

#include "flr-server/accounts/users.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ini.h>

#include <map>

#include "lib/base/text.h"
#include "lib/nymph/errors.h"
#include "lib/os/clock.h"
#include "lib/os/file.h"
#include "lib/remote/url.h"

namespace flr::server {
namespace {

std::uint64_t number_in(std::string_view value, std::uint64_t least, std::uint64_t most) {
  const auto number = parse_number(value);
  if (!number || *number < least || *number > most) {
    throw Error(Code::kInvalid,
                fmt::format("{} is not a number from {} to {}", quote(value), least, most));
  }
  return *number;
}

nymph::Plain plain_named(std::string_view value) {
  const std::map<std::string, nymph::Plain> names = {{"anyone", nymph::Plain::kAnyone},
                                                     {"loopback", nymph::Plain::kLoopback},
                                                     {"nobody", nymph::Plain::kNobody}};
  const auto found = names.find(ascii_lower(value));
  if (found == names.end()) {
    throw Error(Code::kInvalid, quote(value) + " is not one of loopback, anyone and nobody");
  }
  return found->second;
}

bool yes_or_no(std::string_view value) {
  const std::string word = ascii_lower(value);
  if (word != "yes" && word != "no" && word != "true" && word != "false") {
    throw Error(Code::kInvalid, quote(value) + " is neither yes nor no");
  }
  return word == "yes" || word == "true";
}

// Returns false for an unknown key.
bool apply_broker_setting(BrokerSettings& broker, const std::string& key, std::string_view value) {
  const std::map<std::string, std::string*> texts = {{"host", &broker.host},
                                                     {"topic", &broker.topic},
                                                     {"user", &broker.user},
                                                     {"password", &broker.password}};
  const std::map<std::string, std::filesystem::path*> files = {
      {"ca", &broker.ca}, {"certificate", &broker.certificate}, {"key", &broker.key}};
  if (key == "topic" &&
      (value.find_first_of("+#") != std::string::npos || printable(value) != value)) {
    throw Error(Code::kInvalid, "a topic is printable text without '+' or '#'");
  }
  if (texts.contains(key)) {
    *texts.at(key) = value;
  } else if (files.contains(key)) {
    *files.at(key) = value;
  } else if (key == "port") {
    broker.port = number_in(value, 1, UINT16_MAX);
  } else if (key == "tls") {
    broker.uses_tls = yes_or_no(value);
  } else {
    return false;
  }
  return true;
}

// Makes a setting's file relative to the data folder, unless it is not set. Throws if it is
// missing.
void find_setting_file(std::filesystem::path& file, const std::filesystem::path& folder,
                       std::string_view section, const std::string& failure) {
  if (file.empty()) {
    return;
  }
  file = folder / file;
  if (!std::filesystem::is_regular_file(file)) {
    throw Error(Code::kInvalid, failure, "there is no file " + quote(file.string()),
                fmt::format("correct its name under [{}]", section));
  }
}

// Naming any of its files turns TLS on, so that none is ignored silently.
void finish_broker_settings(BrokerSettings& broker, const std::filesystem::path& folder,
                            const std::string& failure) {
  for (std::filesystem::path* file : {&broker.ca, &broker.certificate, &broker.key}) {
    broker.uses_tls |= !file->empty();
    find_setting_file(*file, folder, "MQTT", failure);
  }
  if (broker.certificate.empty() != broker.key.empty()) {
    throw Error(Code::kInvalid, failure, "[MQTT] has only one of certificate and key",
                "set both, or neither");
  }
}

// Returns false for an unknown key.
bool apply_mail_setting(MailSettings& mail, const std::string& key, std::string_view value) {
  const std::map<std::string, std::string*> texts = {{"host", &mail.host},
                                                     {"from", &mail.from},
                                                     {"user", &mail.user},
                                                     {"password", &mail.password}};
  if (key == "from" && !is_mail_address(value)) {
    throw Error(Code::kInvalid,
                quote(value) + " is not a bare mail address, such as flr@example.com");
  }
  if (texts.contains(key)) {
    *texts.at(key) = value;
  } else if (key == "port") {
    mail.port = number_in(value, 1, UINT16_MAX);
  } else if (key == "tls") {
    mail.tls = parse_name<MailTls>(value);
  } else if (key == "ca") {
    mail.ca = value;
  } else {
    return false;
  }
  return true;
}

void finish_mail_settings(MailSettings& mail, const std::filesystem::path& folder,
                          const std::string& failure) {
  if (mail.from.empty()) {
    throw Error(Code::kInvalid, failure, "[Mail] names no sender", "set 'from' to an address");
  }
  find_setting_file(mail.ca, folder, "Mail", failure);
}

std::chrono::seconds duration_in(std::string_view value) {
  constexpr std::uint64_t kMaxSeconds = 3650ULL * 24 * 60 * 60;
  const std::uint64_t seconds = parse_duration(ascii_lower(value)).value_or(0);
  if (seconds == 0 || seconds > kMaxSeconds) {
    throw Error(
        Code::kInvalid,
        quote(value) + " is not a length of time such as 90s, 45m, 12h or 30d, of up to ten years");
  }
  return std::chrono::seconds(seconds);
}

// Returns false for an unknown key.
bool apply_ldap_setting(LdapSettings& ldap, const std::string& key, std::string_view value) {
  const std::map<std::string, std::string*> texts = {{"user", &ldap.user},
                                                     {"password", &ldap.password},
                                                     {"base", &ldap.base},
                                                     {"name_attribute", &ldap.name_attribute},
                                                     {"group_base", &ldap.group_base},
                                                     {"admin_group", &ldap.admin_group}};
  if (texts.contains(key)) {
    *texts.at(key) = value;
  } else if (key == "url") {
    ldap.url = ascii_lower(value);
  } else if (key == "filter") {
    ldap.filter = value.starts_with('(') ? std::string(value) : fmt::format("({})", value);
  } else if (key == "ca") {
    ldap.ca = value;
  } else if (key == "interval" || key == "grace") {
    (key == "grace" ? ldap.grace : ldap.interval) = duration_in(value);
  } else {
    return false;
  }
  return true;
}

void finish_ldap_settings(LdapSettings& ldap, const std::filesystem::path& folder,
                          const std::string& failure) {
  // With a list, the first address alone would decide how all of them get TLS.
  if ((!ldap.url.starts_with("ldaps://") && !ldap.url.starts_with("ldap://")) ||
      ldap.url.find_first_of(" ,") != std::string::npos || ldap.base.empty()) {
    throw Error(Code::kInvalid, failure,
                "[LDAP] needs one url that starts with ldaps:// or ldap://, and a base",
                "set both");
  }
  if (ldap.user.empty() != ldap.password.empty()) {
    throw Error(Code::kInvalid, failure, "[LDAP] has only one of user and password",
                "set both, or neither");
  }
  if (!ldap.admin_group.empty() && ldap.group_base.empty()) {
    throw Error(Code::kInvalid, failure, "[LDAP] has an admin_group, but reads no groups",
                "set group_base too");
  }
  find_setting_file(ldap.ca, folder, "LDAP", failure);
}

std::vector<std::string> proxies_in(std::string_view value) {
  std::vector<std::string> proxies;
  for (const std::string_view item : split(value, ',')) {
    const std::string& proxy = proxies.emplace_back(trim(item));
    const std::size_t slash = proxy.find('/');
    const bool is_v6 = proxy.find(':') != std::string::npos;
    in6_addr parsed{};
    if (inet_pton(is_v6 ? AF_INET6 : AF_INET, proxy.substr(0, slash).c_str(), &parsed) != 1) {
      throw Error(Code::kInvalid,
                  quote(proxy) + " is not an IP address, or a network such as 10.0.0.0/8");
    }
    if (slash != std::string::npos) {
      number_in(proxy.substr(slash + 1), 1, is_v6 ? 128 : 32);
    }
  }
  return proxies;
}

// A comment starts at a ';' or '#' after a blank. inih would cut there even inside quotes.
std::string_view without_comment_and_quotes(std::string_view value) {
  if (value.starts_with("; ") || value.starts_with("# ")) {
    return {};
  }
  const std::size_t closing = value.starts_with('"') ? value.find('"', 1) : std::string_view::npos;
  for (std::size_t i = closing == std::string_view::npos ? 1 : closing; i < value.size(); ++i) {
    if (is_one_of(value[i], ";#") && is_one_of(value[i - 1], " \t")) {
      value = trim(value.substr(0, i));
    }
  }
  const bool is_quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

// For the sections that have settings of their own type. Returns false for any other, or an unknown
// key.
bool apply_to_section(Config& config, const std::string& section, const std::string& key,
                      std::string_view value) {
  if (section == "mqtt") {
    return apply_broker_setting(config.mqtt ? *config.mqtt : config.mqtt.emplace(), key, value);
  }
  if (section == "mail") {
    return apply_mail_setting(config.mail ? *config.mail : config.mail.emplace(), key, value);
  }
  if (section == "ldap") {
    return apply_ldap_setting(config.ldap ? *config.ldap : config.ldap.emplace(), key, value);
  }
  return section == "storage" ? config.storage.apply(key, value)
                              : config.previews.apply(section, key, value);
}

void apply_setting(Config& config, std::string_view section, std::string_view key,
                   std::string_view value) {
  constexpr std::uint64_t kDayMilliseconds = 86'400'000;
  const std::string name = ascii_lower(fmt::format("{}.{}", trim(section), key));
  if (value.empty()) {
    throw Error(Code::kInvalid, quote(key) + " has no value");
  }
  if (apply_to_section(config, ascii_lower(trim(section)), ascii_lower(key), value)) {
    return;
  }
  if (name == "nymphrpc.caches") {
    config.caches = proxies_in(value);
    if (value.find('/') != std::string_view::npos) {
      throw Error(Code::kInvalid, "name each cache by its address, and not by its network");
    }
  } else if (name == "collections.retention_interval") {
    config.retention_interval = duration_in(value);
  } else if (name == "nymphrpc.host") {
    config.listen.host = value;
  } else if (name == "nymphrpc.url") {
    config.client_url = remote::Url::parse(value).server();
  } else if (name == "dashboard.proxies") {
    config.proxies = proxies_in(value);
  } else if (name == "collections.keep_deleted") {
    config.keep_deleted = duration_in(value);
  } else if (name == "log.format") {
    config.log_format = parse_name<LogFormat>(value);
  } else if (name == "nymphrpc.plain") {
    config.plain = plain_named(value);
  } else if (name == "tls.certificate") {
    config.certificate = value;
  } else if (name == "tls.key") {
    config.key = value;
  } else if (name == "dashboard.host") {
    config.web_host = value;
  } else if (name == "dashboard.https") {
    config.uses_https = yes_or_no(value);
  } else if (name == "dashboard.url") {
    config.dashboard_url = remote::WebAddress::parse(value).text();
  } else if (name == "webhooks.hosts") {
    config.webhook_hosts = AllowedHosts(value);
  } else if (name == "login.attempts") {
    config.login.attempts = number_in(value, 1, UINT16_MAX);
  } else if (name == "login.lockout") {
    config.login.lockout = std::chrono::seconds(number_in(value, 1, kDayMilliseconds / 1000));
  } else if (name == "nymphrpc.port") {
    config.listen.port = number_in(value, 0, UINT16_MAX);
  } else if (name == "nymphrpc.timeout") {
    config.timeout = std::chrono::milliseconds(number_in(value, 100, kDayMilliseconds));
  } else {
    throw Error(Code::kInvalid,
                fmt::format("[{}] has no setting {}", printable(section), quote(key)));
  }
}

// The state that inih passes to on_setting().
struct Reading {
  Config config;
  std::map<std::string, std::string> seen;
  std::string first_problem;
  std::string only_section;  // In lower case. Empty for all.
};

// Called by inih for each setting. Returns 0 to stop at an error.
int on_setting(void* state, const char* section, const char* key, const char* written) {
  auto& reading = *static_cast<Reading*>(state);
  if (!reading.only_section.empty() && ascii_lower(trim(section)) != reading.only_section) {
    return 1;
  }
  // The quotes and semicolons of a converter's command are for the shell.
  const std::string_view value =
      ascii_lower(key) == "command" ? trim(written) : without_comment_and_quotes(written);
  try {
    apply_setting(reading.config, section, key, value);
    const auto [earlier, is_new] =
        reading.seen.emplace(ascii_lower(fmt::format("{}.{}", section, key)), value);
    if (!is_new && earlier->second != value) {
      throw Error(Code::kInvalid, quote(key) + " is set twice, to different values");
    }
    return 1;
  } catch (const Error& error) {
    if (reading.first_problem.empty()) {
      reading.first_problem = error.what();
    }
    return 0;
  }
}

Config read_sections(const std::filesystem::path& path, const std::string& only_section) {
  const std::string failure = "cannot use the settings in " + quote(path.string());
  const std::optional<std::string> text = decode_text(read_small_file(path).value_or(""));
  if (!text) {
    throw Error(Code::kInvalid, failure, "the file is not text", "save it as UTF-8");
  }

  if (ends_lines_with_bare_cr(*text)) {
    throw Error(Code::kInvalid, failure, "its lines end in a bare CR", "save it with LF or CRLF");
  }

  // By default inih reads an indented line as a continuation, and cuts lines at 200 bytes.
  ini_allow_multiline = false;
  ini_max_line = 8192;
  ini_stop_on_first_error = true;
  ini_allow_inline_comments = false;
  Reading reading{.only_section = only_section};
  if (const int line = ini_parse_string(text->c_str(), on_setting, &reading)) {
    const std::string& problem = reading.first_problem;
    throw Error(Code::kInvalid, failure,
                fmt::format("line {}: {}", line,
                            problem.empty() ? "expected [section] or key = value" : problem),
                "correct that line; docs/server.md lists the settings");
  }
  reading.config.certificate = path.parent_path() / reading.config.certificate;
  reading.config.key = path.parent_path() / reading.config.key;
  if (reading.config.mqtt) {
    finish_broker_settings(*reading.config.mqtt, path.parent_path(), failure);
  }
  if (reading.config.ldap) {
    finish_ldap_settings(*reading.config.ldap, path.parent_path(), failure);
  }
  if (reading.config.mail) {
    finish_mail_settings(*reading.config.mail, path.parent_path(), failure);
  }
  reading.config.storage.finish(path.parent_path(), failure);
  reading.config.previews.finish(failure);
  return reading.config;
}

}  // namespace

Config Config::read(const std::filesystem::path& path) {
  return read_sections(path, "");
}

StorageSettings Config::read_storage(const std::filesystem::path& path) {
  const std::string text = decode_text(read_small_file(path).value_or("")).value_or("");
  const bool has_section = std::ranges::any_of(
      typed_lines(text), [](std::string_view line) { return section_of(line) == "storage"; });
  return has_section ? read_sections(path, "storage").storage : StorageSettings();
}

std::optional<std::string> section_of(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('[')) {
    return std::nullopt;
  }
  return ascii_lower(trim(line.substr(1, line.find(']') - 1)));
}

nymph::Tls Config::load_tls() const {
  try {
    return nymph::Tls::for_server(certificate, key);
  } catch (const nymph::NetworkError& error) {
    throw Error(Code::kInvalid,
                fmt::format("cannot use the certificate {} with the key {}",
                            quote(certificate.string()), quote(key.string())),
                error.what(),
                "check [TLS] in config.ini: both are PEM files, and the key has no password");
  }
}

}  // namespace flr::server
