#include "lib/base/progress.h"

#include <algorithm>

namespace flr {
namespace {

constexpr std::chrono::milliseconds kQuietStart(200);
constexpr std::chrono::milliseconds kReportInterval(100);

}  // namespace

Progress::Progress(Observer& observer, std::string label, std::uint64_t total,
                   ProgressReport::Unit unit)
    : observer_(observer),
      label_(std::move(label)),
      total_(total),
      unit_(unit),
      next_report_(unit == ProgressReport::Unit::kBytes ? start_ + kQuietStart : start_) {}

Progress::~Progress() {
  if (has_reported_) {
    observer_.end_progress();
  }
}

void Progress::advance(std::uint64_t amount) {
  observer_.throw_if_cancelled();
  const std::lock_guard lock(mutex_);
  done_ += amount;
  const Clock::time_point now = Clock::now();
  if (amount == 0 || now < next_report_) {
    return;
  }
  next_report_ = now + kReportInterval;
  has_reported_ = true;
  observer_.progress(
      {label_, unit_, done_, total_ == 0 ? 0 : std::max(total_, done_), now - start_});
}

void Progress::report(std::string_view label, std::uint64_t done, std::uint64_t total) {
  observer_.throw_if_cancelled();
  using Unit = ProgressReport::Unit;
  const std::lock_guard lock(mutex_);
  has_reported_ = true;
  observer_.progress(
      {label, total == 0 ? Unit::kNone : Unit::kShare, done, total, Clock::now() - start_});
}

}  // namespace flr
