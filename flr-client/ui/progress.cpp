#include "flr-client/ui/progress.h"

#include <fmt/core.h>

#include "lib/base/text.h"

namespace flr::client {

Progress::Progress(std::string label, std::uint64_t total_bytes)
    : label_(std::move(label)), total_(total_bytes) {}

void Progress::advance(std::uint64_t bytes) {
  if (bytes == 0) {
    return;
  }
  const std::lock_guard lock(mutex_);
  done_ += bytes;
  const Clock::time_point now = Clock::now();
  if (now < start_ + std::chrono::milliseconds(200) || !line_.is_due()) {
    return;
  }

  const std::uint64_t total = std::max(total_, done_);
  const double rate =
      static_cast<double>(done_) / std::chrono::duration<double>(now - start_).count();
  if (total_ == 0) {
    line_.show(fmt::format("{} {}  {}/s", label_, human_bytes(done_),
                           human_bytes(static_cast<std::uint64_t>(rate))));
    return;
  }
  const auto seconds_left = static_cast<std::uint64_t>(static_cast<double>(total - done_) / rate);
  const std::string line = fmt::format("{} {}%  {} of {}  {}/s  {}:{:02} left", label_,
                                       done_ * 100 / total, human_bytes(done_), human_bytes(total),
                                       human_bytes(static_cast<std::uint64_t>(rate)),
                                       seconds_left / 60, seconds_left % 60);
  line_.show(line);
}

}  // namespace flr::client
