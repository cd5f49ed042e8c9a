// Shares a server's threads fairly between connections.
//
// Each connection queues its calls in a lane. Workers visit the lanes in turn, and one lane never
// has more than a few workers, so its slow calls leave workers for the others. It has no threads of
// its own: the one that read a call usually runs it, since waking another costs more than most
// calls do.
// Threads: any.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace nymph {

struct DispatcherOptions {
  std::size_t workers = 16;
  std::size_t workers_per_lane = 4;
  std::size_t queue_length = 4096;  // Over all lanes.
};

class Dispatcher {
 public:
  using Task = std::function<void()>;

  // Guarded by the dispatcher's mutex.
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

  // False if the queue is full. A task must not throw.
  [[nodiscard]] bool submit(const std::shared_ptr<Lane>& lane, Task task);

  // A paused lane keeps its tasks, but starts none.
  void set_paused(const std::shared_ptr<Lane>& lane, bool paused);

  // Runs tasks until none can start. Whoever has submitted one or ended a pause must call this.
  void work();

  // Drops the lane's tasks that have not started.
  void cancel(const std::shared_ptr<Lane>& lane);

  // Starts no more tasks.
  void stop();

 private:
  // Puts the lane in line if it can start a task.
  void line_up(const std::shared_ptr<Lane>& lane);
  [[nodiscard]] bool can_start() const;

  const DispatcherOptions options_;
  const std::function<void()> call_for_help_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Lane>> line_;
  std::size_t queued_ = 0;
  std::size_t running_ = 0;
  bool help_is_coming_ = false;
  bool stopping_ = false;
};

}  // namespace nymph
