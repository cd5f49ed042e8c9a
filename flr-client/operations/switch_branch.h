// Moves a working copy to the head of another branch, with its uncommitted changes.
#pragma once

#include <string>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/merge_result.h"

namespace flr::client::operations {

struct SwitchRequest {
  std::string branch;
  bool create = false;  // Creates it first, at the working copy's revision.
};

// Throws kConflict, having changed nothing, if an uncommitted change would conflict there.
MergeResult switch_branch(const Context& context, const SwitchRequest& request);

}  // namespace flr::client::operations
