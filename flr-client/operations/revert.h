// Gives up uncommitted changes. Undo can bring them back.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

struct RevertRequest {
  std::vector<std::string> paths;  // Reverting the root also calls off a merge.
};

struct RevertResult {
  std::vector<std::string> paths;
  bool ended_merge = false;
};

RevertResult revert(const Context& context, const RevertRequest& request);

}  // namespace flr::client::operations
