// Lets a working copy go on after its server was restored from a backup. What the lost commits
// changed becomes uncommitted work, on top of the head of the branch.
#pragma once

#include <optional>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/divergence.h"
#include "flr-client/workcopy/merge_result.h"

namespace flr::client::operations {

struct RejoinResult : MergeResult {
  std::optional<Divergence> divergence;  // It is nullopt if the server had lost nothing.
  bool is_at_head = false;  // Otherwise earlier conflicts must be resolved, before an update.
};

RejoinResult rejoin(const Context& context);

}  // namespace flr::client::operations
