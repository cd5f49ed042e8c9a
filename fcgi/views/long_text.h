// How much of a text one page shows, so that no file makes a page of tens of megabytes.
#pragma once

#include "fcgi/views/html.h"

namespace flr::web {

inline constexpr std::size_t kMaxShownLineBytes = 10'000;
// A page of lines ends once it has this much of their text.
inline constexpr std::size_t kMaxShownTextBytes = 2 << 20;

// The line in `coloured`, or plain if that is null. A longer line than kMaxShownLineBytes is plain
// and cut, with a note of how much is left out.
Html shown_line(std::string_view line, const Html* coloured);

}  // namespace flr::web
