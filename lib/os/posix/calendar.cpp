#include "lib/os/calendar.h"

#include <array>
#include <string_view>

namespace flr {

std::string format_time(const char* format, std::int64_t seconds, Zone zone) {
  const std::time_t time = seconds;
  std::tm parts{};
  if (zone == Zone::kUtc) {
    gmtime_r(&time, &parts);
  } else {
    localtime_r(&time, &parts);
  }
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

std::optional<std::int64_t> read_time(const std::string& text, const char* format,
                                      std::tm defaults) {
  std::tm parts = defaults;
  const char* end = strptime(text.c_str(), format, &parts);
  if (end == nullptr || *end != '\0' || parts.tm_year < 0) {
    return std::nullopt;
  }
  if (std::string_view(format).ends_with("%z")) {
    // timegm() resets the offset.
    const std::int64_t offset = parts.tm_gmtoff;
    return timegm(&parts) - offset;
  }
  return std::mktime(&parts);
}

}  // namespace flr
