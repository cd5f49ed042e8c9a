// Times are whole seconds since 1970, UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flr {

std::int64_t now_seconds();

// "2026-03-01T09:30:00Z".
std::string rfc3339(std::int64_t seconds);
// "2026-03-01 10:30", in this machine's zone.
std::string local_time(std::int64_t seconds);
// This machine's offset from UTC now, as "+0100".
std::string local_zone();
// "just now", "5 minutes ago", "3 days ago".
std::string age(std::int64_t seconds);

}  // namespace flr
