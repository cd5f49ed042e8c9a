// Held from the writing of a pack until the transaction that names it, so that nothing takes that
// pack for unwanted.
//
// Uploads that write a pack of their own share it. All other work on packs holds it alone, which
// also bounds its memory. Whoever waits to be alone keeps new uploads out, so they cannot starve
// it. It works with std::unique_lock and std::shared_lock. Threads: any.
#pragma once

#include <chrono>
#include <mutex>
#include <shared_mutex>

#include "flr-server/timed_lock.h"

namespace flr::server {

class PackingLock {
 public:
  void lock() {
    entrance_.lock();
    uploads_.lock();
  }
  // The limit does not cover the wait for uploads, which write only a few megabytes each.
  bool try_lock_for(std::chrono::milliseconds limit) {
    if (std::unique_lock entered = lock_within(entrance_, limit)) {
      entered.release();
      uploads_.lock();
      return true;
    }
    return false;
  }
  void unlock() {
    uploads_.unlock();
    entrance_.unlock();
  }

  bool try_lock_shared_for(std::chrono::milliseconds limit) {
    const std::unique_lock entered = lock_within(entrance_, limit);
    if (entered) {
      uploads_.lock_shared();
    }
    return entered.owns_lock();
  }
  void unlock_shared() { uploads_.unlock_shared(); }

 private:
  std::timed_mutex entrance_;
  std::shared_mutex uploads_;
};

}  // namespace flr::server
