// Runs some work on a thread of its own: after a first delay, and then again after each pause.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "flr-server/events/notifier.h"
#include "flr-server/log.h"
#include "lib/base/error.h"

namespace flr::server {

// The work goes on until the result is destroyed. If it throws, that is logged.
inline std::jthread run_periodically(std::chrono::milliseconds pause,
                                     std::function<void(const std::stop_token&)> work,
                                     std::chrono::milliseconds delay = {}) {
  return std::jthread([pause, delay, work = std::move(work)](const std::stop_token& stop) {
    Notifier never;
    std::uint64_t seen = 0;
    for (never.wait(seen, delay, stop); !stop.stop_requested(); never.wait(seen, pause, stop)) {
      try {
        work(stop);
      } catch (const std::exception& exception) {
        log_event(LogEvent::kHousekeepingFailed, {{"error", as_error(exception).summary()}});
      }
    }
  });
}

}  // namespace flr::server
