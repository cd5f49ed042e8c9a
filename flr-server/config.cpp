#include "flr-server/config.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ini.h>

#include <map>

#include "flr-server/setting_values.h"
#include "lib/base/text.h"
#include "lib/nymph/errors.h"
#include "lib/os/file.h"
#include "lib/remote/url.h"

namespace flr::server {
namespace {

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
    return (config.mqtt ? *config.mqtt : config.mqtt.emplace()).apply(key, value);
  }
  if (section == "mail") {
    return (config.mail ? *config.mail : config.mail.emplace()).apply(key, value);
  }
  if (section == "ldap") {
    return (config.ldap ? *config.ldap : config.ldap.emplace()).apply(key, value);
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
    reading.config.mqtt->finish(path.parent_path(), failure);
  }
  if (reading.config.ldap) {
    reading.config.ldap->finish(path.parent_path(), failure);
  }
  if (reading.config.mail) {
    reading.config.mail->finish(path.parent_path(), failure);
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
