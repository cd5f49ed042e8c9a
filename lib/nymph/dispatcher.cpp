#include "lib/nymph/dispatcher.h"

namespace nymph {

Dispatcher::Dispatcher(const DispatcherOptions& options) : options_(options) {
  for (std::size_t i = 0; i < options.workers; ++i) {
    workers_.emplace_back([this] { work(); });
  }
}

bool Dispatcher::submit(const std::shared_ptr<Lane>& lane, Task task) {
  std::unique_lock lock(mutex_);
  if (queued_ >= options_.queue_length) {
    return false;
  }
  ++queued_;
  lane->tasks_.push_back(std::move(task));
  if (line_up(lane)) {
    lock.unlock();
    wake_.notify_one();
  }
  return true;
}

void Dispatcher::set_paused(const std::shared_ptr<Lane>& lane, bool paused) {
  const std::lock_guard lock(mutex_);
  lane->paused_ = paused;
  if (line_up(lane)) {
    wake_.notify_one();
  }
}

void Dispatcher::cancel(const std::shared_ptr<Lane>& lane) {
  // Destroyed after the lock is released: a task may hold the last reference to its connection.
  std::deque<Task> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(lane->tasks_);
  queued_ -= dropped.size();
}

void Dispatcher::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  workers_.clear();
}

bool Dispatcher::line_up(const std::shared_ptr<Lane>& lane) {
  if (lane->in_line_ || lane->paused_ || lane->tasks_.empty() ||
      lane->running_ >= options_.workers_per_lane) {
    return false;
  }
  lane->in_line_ = true;
  line_.push_back(lane);
  return true;
}

void Dispatcher::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !line_.empty(); });
    if (stopping_) {
      return;
    }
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
    ++lane->running_;
    line_up(lane);
    if (!line_.empty()) {
      wake_.notify_one();
    }

    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
    --lane->running_;
    line_up(lane);
  }
}

}  // namespace nymph
