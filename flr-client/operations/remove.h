// Deletes files, and stops tracking them.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

struct RemoveRequest {
  std::vector<std::string> paths;
  bool keep = false;   // Leaves the files on the disk.
  bool force = false;  // Deletes content that is not committed too. Undo can bring that back.
};

// Returns the files that the next commit will delete because of this.
std::vector<std::string> remove(const Context& context, const RemoveRequest& request);

}  // namespace flr::client::operations
