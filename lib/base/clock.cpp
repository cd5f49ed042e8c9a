#include "lib/base/clock.h"

#include <array>
#include <ctime>

#include "lib/base/text.h"

namespace flr {
namespace {

using Splitter = std::tm* (*)(const std::time_t*, std::tm*);

std::string format_time(const char* format, std::time_t seconds, Splitter splitter) {
  std::tm parts{};
  splitter(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace

std::int64_t now_seconds() {
  return std::time(nullptr);
}

std::string rfc3339(std::int64_t seconds) {
  return format_time("%FT%TZ", seconds, gmtime_r);
}

std::string local_time(std::int64_t seconds) {
  return format_time("%F %R", seconds, localtime_r);
}

std::string local_zone() {
  return format_time("%z", now_seconds(), localtime_r);
}

std::string age(std::int64_t seconds) {
  constexpr std::int64_t kDay = 24 * 60 * 60;
  constexpr std::array<std::pair<std::int64_t, std::string_view>, 5> kUnits = {
      {{365 * kDay, "year"}, {30 * kDay, "month"}, {kDay, "day"}, {3600, "hour"}, {60, "minute"}}};
  const std::int64_t passed = now_seconds() - seconds;
  for (const auto& [length, unit] : kUnits) {
    if (passed >= length) {
      return count_of(passed / length, unit) + " ago";
    }
  }
  return "just now";
}

}  // namespace flr
