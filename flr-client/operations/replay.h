// Applies one revision's changes to the files, forward or backward. Both draft a commit message.
#pragma once

#include <cstdint>
#include <string>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/merge_result.h"

namespace flr::client::operations {

struct ReplayRequest {
  std::string rev;  // Of a merge, the changes against its first parent are taken.
};

struct ReplayResult : MergeResult {
  std::uint64_t revision = 0;  // The one that `rev` named.
};

ReplayResult cherry_pick(const Context& context, const ReplayRequest& request);
ReplayResult back_out(const Context& context, const ReplayRequest& request);

}  // namespace flr::client::operations
