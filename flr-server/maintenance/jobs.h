// Runs work that takes longer than one call may, such as a purge. Each collection has at most one
// job at a time, on a thread of its own. Threads: any.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "flr-server/maintenance/progress.h"
#include "lib/api/care_calls.h"
#include "lib/base/error.h"

namespace flr::server {

class Jobs {
 public:
  using Work = std::function<api::JobReport(const ReportProgress&)>;

  // If `key` is new, calls `prepare` and starts the work that it returns, or throws kBusy if
  // another job is running. Then waits up to 250 ms for the job with this key. Returns its progress
  // or its result, or throws its error if it failed.
  api::JobReport start_or_poll(const std::string& collection, const std::string& key,
                               const std::function<Work()>& prepare);

 private:
  struct Job {
    std::string key;
    api::JobReport report{.finished = true};
    std::optional<Error> failure;
    std::jthread thread;  // Last, so that it stops before the other members are destroyed.
  };

  void run(Job& job, const Work& work, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable ended_;
  // By collection. Last, so that the threads stop before the mutex is destroyed.
  std::map<std::string, Job> jobs_;
};

}  // namespace flr::server
