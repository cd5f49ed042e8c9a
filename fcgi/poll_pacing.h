// Tells each open page when to ask for news again.
//
// Pages poll, and hold neither a thread nor a connection in between. Each poll books the next free
// moment. So a few pages hear of a change within a second, and however many there are, together
// they take only a small, fixed share of the server. Threads: any.
#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>

namespace flr::web {

class PollPacing {
 public:
  // `had_news` is for a poll after which the page will also ask for itself, which costs more.
  std::chrono::milliseconds next_pause(bool had_news) {
    using std::chrono::milliseconds;
    constexpr milliseconds kShortest(1000);
    constexpr milliseconds kLongest(20'000);
    const milliseconds cost(had_news ? 30 : 5);
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex_);
    last_booked_ = std::clamp(last_booked_ + cost, now + kShortest, now + kLongest);
    return std::chrono::duration_cast<milliseconds>(last_booked_ - now);
  }

 private:
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_booked_;
};

}  // namespace flr::web
