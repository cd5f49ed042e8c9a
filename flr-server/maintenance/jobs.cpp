#include "flr-server/maintenance/jobs.h"

#include "flr-server/log.h"

namespace flr::server {

api::JobReport Jobs::start_or_poll(const std::string& collection, const std::string& key,
                                   const std::function<Work()>& prepare) {
  api::check_key(key);
  std::unique_lock lock(mutex_);
  Job& job = jobs_[collection];
  if (job.key != key && job.report.finished) {
    job.thread = std::jthread(
        [this, &job, work = prepare()](const std::stop_token& stop) { run(job, work, stop); });
    job.key = key;
    job.report = {.stage = "Starting"};
    job.failure.reset();
  }
  const auto is_over = [&] { return job.key != key || job.report.finished; };
  ended_.wait_for(lock, std::chrono::milliseconds(250), is_over);
  if (job.key != key) {
    throw Error(Code::kBusy, "another purge or compaction is running in this collection", "",
                "try again when that is done");
  }
  if (job.failure) {
    throw Error(*job.failure);
  }
  return job.report;
}

void Jobs::run(Job& job, const Work& work, const std::stop_token& stop) {
  const auto progress = [&](std::string_view stage, std::uint64_t done, std::uint64_t total) {
    if (stop.stop_requested()) {
      throw Error(Code::kUnavailable, "the server is stopping", "", "run the command again");
    }
    const std::lock_guard lock(mutex_);
    job.report = {.stage = std::string(stage), .done = done, .total = total};
  };
  api::JobReport report;
  std::optional<Error> failure;
  try {
    report = work(progress);
  } catch (const std::exception& exception) {
    failure = as_error(exception);
    log_event(LogEvent::kJobFailed, {{"error", failure->summary()}});
  }
  const std::lock_guard lock(mutex_);
  job.report = std::move(report);
  job.report.finished = true;
  job.failure = std::move(failure);
  ended_.notify_all();
}

}  // namespace flr::server
