#include "lib/nymph/dispatcher.h"

#include <utility>

namespace nymph {

bool Dispatcher::submit(const std::shared_ptr<Lane>& lane, Task task) {
  const std::lock_guard lock(mutex_);
  if (queued_ >= options_.queue_length) {
    return false;
  }
  ++queued_;
  lane->tasks_.push_back(std::move(task));
  line_up(lane);
  return true;
}

void Dispatcher::set_paused(const std::shared_ptr<Lane>& lane, bool paused) {
  const std::lock_guard lock(mutex_);
  lane->paused_ = paused;
  line_up(lane);
}

void Dispatcher::cancel(const std::shared_ptr<Lane>& lane) {
  // Declared before the lock, so that the tasks are destroyed after it is released. A task holds a
  // reference to its connection.
  std::deque<Task> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(lane->tasks_);
  queued_ -= dropped.size();
}

void Dispatcher::stop() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
}

void Dispatcher::line_up(const std::shared_ptr<Lane>& lane) {
  if (!lane->in_line_ && !lane->paused_ && !lane->tasks_.empty() &&
      lane->running_ < options_.workers_per_lane) {
    lane->in_line_ = true;
    line_.push_back(lane);
  }
}

bool Dispatcher::can_start() const {
  return !stopping_ && !line_.empty() && running_ < options_.workers;
}

void Dispatcher::work() {
  std::unique_lock lock(mutex_);
  help_is_coming_ = false;
  while (can_start()) {
    const std::shared_ptr<Lane> lane = std::move(line_.front());
    line_.pop_front();
    lane->in_line_ = false;
    if (lane->paused_ || lane->tasks_.empty()) {
      continue;
    }

    // Take one task, and send the lane to the back of the line for its next.
    Task task = std::move(lane->tasks_.front());
    lane->tasks_.pop_front();
    --queued_;
    ++running_;
    ++lane->running_;
    line_up(lane);
    const bool needs_help = can_start() && !std::exchange(help_is_coming_, true);

    lock.unlock();
    if (needs_help) {
      call_for_help_();
    }
    task();
    task = nullptr;
    lock.lock();
    --running_;
    --lane->running_;
    line_up(lane);
  }
}

}  // namespace nymph
