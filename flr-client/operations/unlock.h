// Releases locks, or breaks those of others.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "lib/api/lock_calls.h"

namespace flr::client::operations {

struct UnlockRequest {
  std::vector<std::string> paths;
  // Also releases the user's locks in other working copies. An admin breaks others' locks with it.
  bool force = false;
  std::string reason;  // What the holder of a broken lock is told.
};

struct UnlockResult {
  // A path of the request on which this working copy held no lock.
  struct NotHeld {
    std::string path;
    bool is_held_elsewhere = false;  // By the same user.
  };

  std::vector<std::string> released;
  std::vector<api::LockInfo> broken;
  std::vector<NotHeld> not_held;
};

UnlockResult unlock(const Context& context, const UnlockRequest& request);

}  // namespace flr::client::operations
