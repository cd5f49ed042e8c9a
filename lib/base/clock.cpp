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
  for (const std::string_view form : {"%F", "%F %R", "%F %T", "%FT%R", "%FT%T", "%FT%T%z"}) {
    // What the form leaves out keeps these values.
    std::tm first{.tm_isdst = -1};
    std::tm last{.tm_sec = 59, .tm_min = 59, .tm_hour = 23, .tm_isdst = -1};
    const char* end = strptime(text.c_str(), form.data(), &first);
    if (end == nullptr || *end != '\0' || first.tm_year < 0) {
      continue;
    }
    if (form.ends_with("%z")) {
      const std::int64_t offset = first.tm_gmtoff;
      const std::int64_t exact = timegm(&first) - offset;
      return std::pair(exact, exact);
    }
    strptime(text.c_str(), form.data(), &last);
    return std::pair(std::mktime(&first), std::mktime(&last));
  }
  return std::nullopt;
}

std::string iso_date(std::int64_t seconds) {
  const std::string time = rfc3339(seconds);
  return time.substr(0, time.find('T'));
}

}  // namespace flr
