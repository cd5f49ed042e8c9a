// Reserves files for this working copy, on every branch at once.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

struct LockRequest {
  std::vector<std::string> paths;  // A folder stands for the tracked files in it.
  std::string reason;              // What others are told.
  bool force = false;              // Even if a newer version exists. Never takes another's lock.
  bool take = false;               // Takes over the user's own locks from other working copies.
};

// Takes all of the locks or none, and returns their paths.
std::vector<std::string> lock(const Context& context, const LockRequest& request);

}  // namespace flr::client::operations
