#include "flr-server/store/open_files.h"

namespace flr::server {

OpenFiles::Member::~Member() {
  // Begin a use that never ends. That waits for any closing, and takes the file off the idle list.
  files_.begin_use(*this);
}

void OpenFiles::begin_use(Member& file) {
  std::unique_lock lock(mutex_);
  closed_.wait(lock, [&] { return !file.is_closing_; });
  if (file.uses_++ == 0) {
    std::erase(idle_, &file);
  }
}

void OpenFiles::end_use(Member& file) {
  std::unique_lock lock(mutex_);
  if (--file.uses_ == 0) {
    idle_.push_back(&file);
  }
  if (idle_.size() > max_idle_) {
    close(*idle_.front(), lock);
  }
}

void OpenFiles::Member::close_if_idle() {
  std::unique_lock lock(files_.mutex_);
  if (std::ranges::count(files_.idle_, this) > 0) {
    files_.close(*this, lock);
  }
}

void OpenFiles::close(Member& file, std::unique_lock<std::mutex>& lock) {
  std::erase(idle_, &file);
  file.is_closing_ = true;
  // Closing waits for the disk, and must not hold up the other files meanwhile.
  lock.unlock();
  file.close_();
  lock.lock();
  file.is_closing_ = false;
  closed_.notify_all();
}

}  // namespace flr::server
