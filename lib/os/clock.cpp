#include "lib/os/clock.h"

#include <array>
#include <ctime>

#include "lib/base/text.h"
#include "lib/os/calendar.h"

namespace flr {

std::int64_t now_seconds() {
  return std::time(nullptr);
}

std::string rfc3339(std::int64_t seconds) {
  return format_time("%FT%TZ", seconds, Zone::kUtc);
}

std::string local_time(std::int64_t seconds) {
  return format_time("%F %R", seconds, Zone::kLocal);
}

std::string local_zone() {
  return format_time("%z", now_seconds(), Zone::kLocal);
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

std::optional<std::uint64_t> parse_duration(std::string_view text) {
  constexpr std::string_view kLetters = "smhd";
  constexpr std::array<std::uint64_t, 4> kSeconds = {1, 60, 3600, 86400};
  const std::size_t unit = text.empty() ? std::string_view::npos : kLetters.find(text.back());
  const auto count = parse_number(text.substr(0, text.size() - 1));
  if (unit == std::string_view::npos || !count || *count > UINT32_MAX) {
    return std::nullopt;
  }
  return *count * kSeconds.at(unit);
}

std::optional<std::pair<std::int64_t, std::int64_t>> parse_time(const std::string& text) {
  if (const auto passed = parse_duration(text)) {
    const std::int64_t then = now_seconds() - static_cast<std::int64_t>(*passed);
    return std::pair(then, then);
  }
  constexpr std::tm kStartOfDay{.tm_isdst = -1};
  constexpr std::tm kEndOfDay{.tm_sec = 59, .tm_min = 59, .tm_hour = 23, .tm_isdst = -1};
  for (const char* format : {"%F", "%F %R", "%F %T", "%FT%R", "%FT%T", "%FT%T%z"}) {
    if (const std::optional<std::int64_t> first = read_time(text, format, kStartOfDay)) {
      return std::pair(*first, read_time(text, format, kEndOfDay).value());
    }
  }
  return std::nullopt;
}

std::string iso_date(std::int64_t seconds) {
  const std::string time = rfc3339(seconds);
  return time.substr(0, time.find('T'));
}

}  // namespace flr
