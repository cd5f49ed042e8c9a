#include "flr-client/workcopy/copy_lock.h"

#include <chrono>
#include <filesystem>
#include <thread>

#include "lib/base/error.h"
#include "lib/base/progress.h"
#include "lib/content/path.h"

namespace flr::client {
namespace {

// Returns a closed File if it cannot be made, as on a full or read-only disk.
File open_readers_file(const std::filesystem::path& control) {
  try {
    return File::open(control / "readers", Open::kWrite);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

CopyLock::CopyLock(const Context& context, Kind kind)
    : observer_(context.observer),
      folder_(File::open(context.root / kControlFolder, Open::kFolder)),
      readers_(kind == Kind::kRead ? open_readers_file(context.root / kControlFolder) : File()) {
  if (!readers_.is_open()) {
    wait_for([this] { return folder_.try_lock(); });
    return;
  }
  wait_for([this] { return folder_.try_lock_shared(); });
  wait_for([this] {
    is_alone_ = readers_.try_lock();
    return is_alone_ || readers_.try_lock_shared();
  });
}

// It asks again and again instead of blocking, so that the wait can be cancelled.
void CopyLock::wait_for(const std::function<bool()>& try_to_lock) {
  for (Progress progress(observer_); !try_to_lock();) {
    progress.report("Waiting for another flr command in this working copy...");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void CopyLock::wait_until_alone() {
  if (!is_alone_) {
    readers_.unlock();
    wait_for([this] { return readers_.try_lock(); });
    is_alone_ = true;
  }
}

void CopyLock::share() {
  if (readers_.is_open()) {
    is_alone_ = false;
    readers_.unlock();
    wait_for([this] { return readers_.try_lock_shared(); });
  }
}

void CopyLock::if_alone(const std::function<void()>& work) {
  if (is_alone_) {
    work();
    return;
  }
  if (!readers_.is_open()) {
    return;
  }
  // If `work` throws, this stays alone, which only makes others wait.
  readers_.unlock();
  is_alone_ = readers_.try_lock();
  if (is_alone_) {
    work();
  }
  share();
}

void CopyLock::release() {
  is_alone_ = false;
  readers_ = File();
  folder_ = File();
}

}  // namespace flr::client
