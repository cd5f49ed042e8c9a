// Shares a server's threads fairly between connections.
//
// Each connection queues its calls in a lane of its own. Workers visit the lanes in turn. One lane
// never has more than a few workers, so its slow calls leave workers free for the others.
//
// The dispatcher has no threads of its own. The thread that read a call usually runs it, because
// waking another thread costs more than most calls do.
// Threads: any.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace nymph {

struct DispatcherOptions {
  std::size_t workers = 16;  // The most tasks that run at once.
  std::size_t workers_per_lane = 4;
  std::size_t queue_length = 4096;  // The most tasks that may wait, in all lanes together.
};

class Dispatcher {
 public:
  using Task = std::function<void()>;

  // One connection's queue of tasks. The dispatcher's mutex guards it.
  class Lane {
    friend class Dispatcher;
    std::deque<Task> tasks_;
    std::size_t running_ = 0;
    bool paused_ = false;
    bool in_line_ = false;
  };

  // `call_for_help` must make one more thread call work() soon.
  Dispatcher(const DispatcherOptions& options, std::function<void()> call_for_help)
      : options_(options), call_for_help_(std::move(call_for_help)) {}

  // Queues a task, which must not throw. Returns false if the queue is full.
  [[nodiscard]] bool submit(const std::shared_ptr<Lane>& lane, Task task);

  // A paused lane keeps its tasks, but starts none.
  void set_paused(const std::shared_ptr<Lane>& lane, bool paused);

  // Runs tasks until none can start. Call this after submitting a task or ending a pause.
  void work();

  // Drops the lane's tasks that have not started.
  void cancel(const std::shared_ptr<Lane>& lane);

  struct Load {
    std::size_t queued = 0;
    std::size_t running = 0;
  };
  Load load() {
    const std::lock_guard lock(mutex_);
    return {queued_, running_};
  }
  // Starts no more tasks.
  void stop();

 private:
  // Puts the lane in line if it can start a task.
  void line_up(const std::shared_ptr<Lane>& lane);
  [[nodiscard]] bool can_start() const;

  const DispatcherOptions options_;
  const std::function<void()> call_for_help_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Lane>> line_;  // The lanes that can start a task, in turn.
  std::size_t queued_ = 0;
  std::size_t running_ = 0;
  bool help_is_coming_ = false;
  bool stopping_ = false;
};

}  // namespace nymph
