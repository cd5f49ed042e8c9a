// Bounds the memory that uploads take while they wait for the slow link to the main server.
//
// A call is read whole before it can be held back. But a client asks which objects are missing
// before it sends any, and that small call's answer can wait. Threads: any.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace flr::server {

class UploadGate {
 public:
  // Returns once there is room for one more upload, and keeps that room for a moment.
  void expect_upload();
  // Every upload calls these two, whether or not it was expected.
  void begin_upload();
  void end_upload();

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::deque<Clock::time_point> expected_;  // Until when each is waited for.
  std::size_t under_way_ = 0;
};

}  // namespace flr::server
