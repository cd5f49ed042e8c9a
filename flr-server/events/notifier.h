// Tells waiting threads that there may be new events. Threads: any.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace flr::server {

class Notifier {
 public:
  void ring() {
    const std::lock_guard lock(mutex_);
    ++rings_;
    rung_.notify_all();
  }

  // Returns at once if it has rung since this waiter last `heard` it. Returns whether it has.
  bool wait(std::uint64_t& heard, std::chrono::milliseconds most, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const bool has_rung = rung_.wait_for(lock, stop, most, [&] { return rings_ != heard; });
    heard = rings_;
    return has_rung;
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any rung_;
  std::uint64_t rings_ = 0;
};

}  // namespace flr::server
