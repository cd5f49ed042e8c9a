#include "flr-server/cache/upload_gate.h"

namespace flr::server {

void UploadGate::expect_upload() {
  // Twice as many as are passed on at once, so that the link never waits for a client.
  constexpr std::size_t kMaxUploads = 12;
  constexpr std::chrono::seconds kPatience(3);
  std::unique_lock lock(mutex_);
  while (true) {
    std::erase_if(expected_, [now = Clock::now()](auto deadline) { return deadline < now; });
    if (under_way_ + expected_.size() < kMaxUploads) {
      break;
    }
    has_room_.wait_for(lock, kPatience);
  }
  expected_.push_back(Clock::now() + kPatience);
}

void UploadGate::begin_upload() {
  const std::lock_guard lock(mutex_);
  ++under_way_;
  if (!expected_.empty()) {
    expected_.pop_front();
  }
}

void UploadGate::end_upload() {
  const std::lock_guard lock(mutex_);
  --under_way_;
  has_room_.notify_one();
}

}  // namespace flr::server
