#include "flr-server/log.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>

#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"
#include "lib/os/shell.h"

namespace flr::server {
namespace {

std::atomic<bool> logging = false;
std::atomic<LogFormat> log_format = LogFormat::kText;

}  // namespace

void start_logging(LogFormat format) {
  log_format = format;
  logging = true;
}

void write_log_line(std::string_view event, LogDetails details) {
  constexpr std::size_t kMaxValueBytes = 400;
  if (!logging) {
    return;
  }
  if (log_format == LogFormat::kJson) {
    nymph::Struct json{{"time", rfc3339(now_seconds())}, {"event", std::string(event)}};
    for (const auto& [key, value] : details) {
      json.set(std::string(key), std::string(value.substr(0, kMaxValueBytes)));
    }
    std::fputs((to_json(json) + '\n').c_str(), stderr);
    return;
  }
  std::string line = fmt::format("{} {}", rfc3339(now_seconds()), event);
  for (const auto& [key, value] : details) {
    line += fmt::format(" {}={}", key, shell_word(value.substr(0, kMaxValueBytes)));
  }
  std::fputs((line + '\n').c_str(), stderr);
}

}  // namespace flr::server
