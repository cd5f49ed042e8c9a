// Follows commits, locks and notes as they happen. After a dropped connection it goes on where it
// was.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "flr-client/operations/calls.h"
#include "lib/api/event_calls.h"

namespace flr::client::operations {

struct WatchRequest {
  std::optional<std::uint64_t>
      after;                       // The last event that was heard. Without it, only new ones come.
  std::function<void()> on_start;  // Called once, when no later event can be missed any more.
  std::function<void(const api::News&)> take;
};

// Of one collection or, if the address names none, of all that the user can read. It ends only by
// throwing. A cancellation is noticed within 2 seconds.
[[noreturn]] void watch(const ServerContext& context, const WatchRequest& request);

}  // namespace flr::client::operations
