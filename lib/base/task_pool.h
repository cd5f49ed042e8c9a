// Runs one producer's tasks on several threads, in bounded memory.
//
// The first task that throws ends the job: tasks not yet started are dropped, and the producer
// gets the exception from its next add() or wait().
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

  // Threads start only as tasks arrive.
  explicit TaskPool(std::size_t threads) : max_threads_(threads) {}
  // Drops the tasks not yet started, and waits for the others.
  ~TaskPool();

  // Waits while the workers are behind.
  void add(Task task);
  // For use inside a task: never waits.
  void add_nested(Task task);
  // Returns when every task so far has run.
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
