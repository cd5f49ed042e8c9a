#include "lib/base/task_pool.h"

#include <algorithm>

namespace flr {
namespace {

constexpr std::size_t kMaxQueued = 2;

}  // namespace

TaskPool::~TaskPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  has_task_.notify_all();
  threads_.clear();
}

void TaskPool::add(Task task) {
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [this] { return failure_ || queue_.size() < kMaxQueued; });
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  push(std::move(task));
}

void TaskPool::add_nested(Task task) {
  const std::lock_guard lock(mutex_);
  if (!failure_ && !stopping_) {
    push(std::move(task));
    // Run it next (depth first), while what its parent task touched is still in the caches.
    queue_.push_front(std::move(queue_.back()));
    queue_.pop_back();
  }
}

void TaskPool::push(Task task) {
  queue_.push_back(std::move(task));
  if (threads_.size() < std::min(max_threads_, running_ + queue_.size())) {
    threads_.emplace_back([this] { work(); });
  }
  has_task_.notify_one();
}

void TaskPool::wait() {
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [this] { return queue_.empty() && running_ == 0; });
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void TaskPool::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_task_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (stopping_) {
      return;
    }
    Task task = std::move(queue_.front());
    queue_.pop_front();
    ++running_;
    if (queue_.size() + 1 == kMaxQueued) {
      has_room_.notify_one();
    }
    lock.unlock();

    std::exception_ptr failure;
    try {
      task();
    } catch (...) {
      failure = std::current_exception();
    }
    task = nullptr;

    lock.lock();
    --running_;
    if (failure && !failure_) {
      failure_ = failure;
      queue_.clear();
    }
    if (queue_.empty()) {
      has_room_.notify_one();
    }
  }
}

}  // namespace flr
