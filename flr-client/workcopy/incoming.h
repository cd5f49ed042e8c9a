// Merges somebody else's changes into the working copy's files.
#pragma once

#include <string_view>

#include "flr-client/workcopy/merge_result.h"
#include "flr-client/workcopy/my_side.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/merge/line_merge.h"

namespace flr::client {

// Adds the outcome to `plan`. Uncommitted work is never dropped: where it cannot be merged, the
// path is marked as a conflict.
MergeReport plan_incoming(WorkingCopy& copy, Plan& plan, LineMerger& lines, Incoming incoming);

// Call this once the plan has been applied. It also warns of files that stayed in a moved folder.
MergeResult conclude_merge(WorkingCopy& copy, MergeReport report);

// Throws kConflict if any path is still in conflict. `action` is as in "cannot ACTION".
void require_no_conflicts(WorkingCopy& copy, std::string_view action);

}  // namespace flr::client
