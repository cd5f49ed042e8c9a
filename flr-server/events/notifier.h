// Wakes the threads that wait for something to happen. None of them misses a notification.
// Threads: any.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

namespace flr::server {

class Notifier {
 public:
  void notify() {
    const std::lock_guard lock(mutex_);
    ++count_;
    notified_.notify_all();
  }

  // Waits until notify() has been called since this waiter's last wait, and returns true. Returns
  // false after `timeout`, or if a stop is requested. Each waiter keeps its own `seen`, from 0.
  bool wait(std::uint64_t& seen, std::chrono::milliseconds timeout, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const bool was_notified =
        notified_.wait_for(lock, stop, timeout, [&] { return count_ != seen; });
    seen = count_;
    return was_notified;
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any notified_;
  std::uint64_t count_ = 0;  // Of calls to notify(). Needs the mutex.
};

}  // namespace flr::server
