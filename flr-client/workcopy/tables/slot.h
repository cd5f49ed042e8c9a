// The index holds several sets of rows, each with a position and known by its slot. Slots above 0
// are the entries of the undo log.
#pragma once

#include <cstdint>

namespace flr::client {

using Slot = std::int64_t;
inline constexpr Slot kCurrent = 0;
// The slot of the rows as they will be if the commit that is being sent lands.
inline constexpr Slot kPending = -1;

}  // namespace flr::client
