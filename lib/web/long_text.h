// Limits on how much text one page shows, so that no file makes a page of tens of megabytes.
#pragma once

#include <cstddef>
#include <string_view>

#include "lib/web/html.h"

namespace flr::web {

inline constexpr std::size_t kMaxShownLineBytes = 10'000;
// A page takes no more lines once those that it shows add up to this many bytes.
inline constexpr std::size_t kMaxShownTextBytes = 2 << 20;

// Returns `coloured`, which is the highlighted form of `line`, or the plain line if that is null.
// A line longer than kMaxShownLineBytes is always plain, and is cut with a note of what is missing.
Html shown_line(std::string_view line, const Html* coloured);

}  // namespace flr::web
