// A pool of workers that is fair between connections.
//
// Each connection queues its calls in a lane. Workers visit the lanes in turn, and one lane never
// has more than a few workers, so its slow calls leave workers for the others.
// Threads: any.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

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

  explicit Dispatcher(const DispatcherOptions& options);
  ~Dispatcher() { stop(); }

  // False if the queue is full. A task must not throw.
  [[nodiscard]] bool submit(const std::shared_ptr<Lane>& lane, Task task);
  // A paused lane keeps its tasks, but starts none.
  void set_paused(const std::shared_ptr<Lane>& lane, bool paused);
  // Drops the lane's tasks that have not started.
  void cancel(const std::shared_ptr<Lane>& lane);
  // Waits for the running tasks, and starts no more.
  void stop();

 private:
  // Puts the lane in line if it can start a task. Returns whether it did.
  bool line_up(const std::shared_ptr<Lane>& lane);
  void work();

  const DispatcherOptions options_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::shared_ptr<Lane>> line_;
  std::size_t queued_ = 0;
  bool stopping_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace nymph
