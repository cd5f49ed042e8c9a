// Waits for a mutex, but not for ever.
#pragma once

#include <chrono>
#include <mutex>

namespace flr::server {

// The result owns the mutex unless `limit` has passed. It goes by the wall clock, because
// ThreadSanitizer cannot follow a wait by the steady one.
inline std::unique_lock<std::timed_mutex> lock_within(std::timed_mutex& mutex,
                                                      std::chrono::milliseconds limit) {
  return {mutex, std::chrono::system_clock::now() + limit};
}

}  // namespace flr::server
