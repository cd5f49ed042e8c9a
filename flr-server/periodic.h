// Runs some work on a thread of its own: at once, and then again after each pause.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "flr-server/events/notifier.h"
#include "flr-server/log.h"
#include "lib/base/error.h"

namespace flr::server {

// The work goes on until the result is destroyed. If it throws, that is logged.
inline std::jthread run_periodically(std::chrono::seconds pause,
                                     std::function<void(const std::stop_token&)> work) {
  return std::jthread([pause, work = std::move(work)](const std::stop_token& stop) {
    Notifier never;
    for (std::uint64_t seen = 0; !stop.stop_requested(); never.wait(seen, pause, stop)) {
      try {
        work(stop);
      } catch (const std::exception& exception) {
        log_event(LogEvent::kHousekeepingFailed, {{"error", as_error(exception).summary()}});
      }
    }
  });
}

}  // namespace flr::server
