// Merges a branch or revision into the files. The next commit records both parents.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/merge_result.h"
#include "flr-client/workcopy/position.h"

namespace flr::client::operations {

struct MergeRequest {
  std::string rev;
};

// The working copy must be at the head of its branch. If there is nothing to merge, the result's
// `position.merging` is 0.
MergeResult merge(const Context& context, const MergeRequest& request);

struct AbortResult {
  Position position;
  std::vector<std::string> restored;
};

// Puts the files back as they were before the merge that is under way.
AbortResult abort_merge(const Context& context);

}  // namespace flr::client::operations
