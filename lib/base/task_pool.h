// Runs one producer's tasks on several threads, in bounded memory.
//
// The first task that throws ends the job. Tasks that have not started are dropped, and the
// producer gets the exception from its next add() or wait().
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace flr {

class TaskPool {
 public:
  using Task = std::function<void()>;

  // Uses up to `threads` threads, which start only as tasks arrive.
  explicit TaskPool(std::size_t threads) : max_threads_(threads) {}
  // Drops the tasks not yet started, and waits for the others.
  ~TaskPool();

  // Queues a task. Blocks while the queue is full, which is what bounds memory.
  void add(Task task);
  // Queues a task from inside another task. Never blocks, and the task goes ahead of the others.
  void add_nested(Task task);
  // Blocks until every task that was added has run.
  void wait();

 private:
  void push(Task task);
  void work();

  const std::size_t max_threads_;
  std::mutex mutex_;
  std::condition_variable has_task_;
  std::condition_variable has_room_;
  std::deque<Task> queue_;
  std::size_t running_ = 0;
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace flr
