// Times are whole seconds since 1970, UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace flr {

std::int64_t now_seconds();

// "2026-03-01T09:30:00Z".
std::string rfc3339(std::int64_t seconds);
// "2026-03-01", in UTC.
std::string iso_date(std::int64_t seconds);
// "2026-03-01 10:30", in this machine's zone.
std::string local_time(std::int64_t seconds);
// This machine's offset from UTC now, as "+0100".
std::string local_zone();
// "just now", "5 minutes ago", "3 days ago".
std::string age(std::int64_t seconds);

// "90s", "45m", "12h" or "30d", in seconds.
std::optional<std::uint64_t> parse_duration(std::string_view text);

// The first and last second of "2026-03-01", "2026-03-01 10:30" or an RFC 3339 time. Without a
// zone, it is this machine's. A duration means that long ago.
std::optional<std::pair<std::int64_t, std::int64_t>> parse_time(const std::string& text);

}  // namespace flr
