// Starts tracking files.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

struct AddRequest {
  std::vector<std::string> paths;  // Files, or folders with all that is in them.
  bool force = false;              // Also adds files that are ignored.
};

// Returns the files that were not tracked before.
std::vector<std::string> add(const Context& context, const AddRequest& request);

}  // namespace flr::client::operations
