// The system's calendar and time zone. clock.h builds on it.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace flr {

enum class Zone { kUtc, kLocal };

// `format` is that of strftime.
std::string format_time(const char* format, std::int64_t seconds, Zone zone);

// The time that `text` gives in `format`, which is that of strptime. What the format leaves out is
// taken from `defaults`. Without "%z" at its end, the time is local. Returns nullopt unless the
// whole text fits.
std::optional<std::int64_t> read_time(const std::string& text, const char* format,
                                      std::tm defaults);

}  // namespace flr
