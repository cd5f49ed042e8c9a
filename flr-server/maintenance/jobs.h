// Work that takes longer than a call may: one job for each collection, on a thread of its own.
// Threads: any.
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

  // Waits a moment for the job with this key, and throws its error if it failed. A new key starts
  // what `prepare` returns, or throws kBusy while another job runs.
  api::JobReport start_or_poll(const std::string& collection, const std::string& key,
                               const std::function<Work()>& prepare);

 private:
  struct Job {
    std::string key;
    api::JobReport report{.finished = true};
    std::optional<Error> failure;
    std::jthread thread;  // Last, so that it stops before the rest goes.
  };

  void run(Job& job, const Work& work, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable ended_;
  std::map<std::string, Job> jobs_;  // Last, for the same reason.
};

}  // namespace flr::server
