// Tells an Observer how far one stage of the work has come, at most ten times a second.
//
// Every method throws Cancelled once the observer wants to stop. Threads: any.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "lib/base/observer.h"

namespace flr {

class Progress {
 public:
  // The stage lasts as long as this object. `total` is 0 if it is not known.
  explicit Progress(Observer& observer, std::string label = "", std::uint64_t total = 0,
                    ProgressReport::Unit unit = ProgressReport::Unit::kBytes);
  Progress(const Progress&) = delete;
  ~Progress();

  // Adds to what is done. A stage that counts bytes is reported only once it has taken a moment.
  void advance(std::uint64_t amount);
  // For work that is measured elsewhere, such as on the server. Reports at once.
  void report(std::string_view label, std::uint64_t done = 0, std::uint64_t total = 0);

 private:
  using Clock = std::chrono::steady_clock;

  Observer& observer_;
  const std::string label_;
  const std::uint64_t total_;
  const ProgressReport::Unit unit_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;  // Guards the three below.
  std::uint64_t done_ = 0;
  Clock::time_point next_report_;
  bool has_reported_ = false;
};

}  // namespace flr
