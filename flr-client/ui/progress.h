// A line on standard error with bytes, rate and time left. It appears only on a terminal, and
// only once the work has taken a moment. Threads: any.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include "lib/cli/waiting.h"

namespace flr::client {

class Progress {
 public:
  // Without a total, it shows only bytes and rate.
  explicit Progress(std::string label, std::uint64_t total_bytes = 0);

  void advance(std::uint64_t bytes);

 private:
  using Clock = std::chrono::steady_clock;

  const std::string label_;
  const std::uint64_t total_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  std::uint64_t done_ = 0;

  cli::StatusLine line_;
};

}  // namespace flr::client
