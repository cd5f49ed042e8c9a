// Resolves a kGuessedRename conflict as if the rename had been recorded.
#pragma once

#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Merges the changed file into the similar one, which may leave that with a conflict of lines, and
// removes it. Throws kInvalid if `file` has another kind of conflict, or cannot be merged.
void plan_follow_guess(WorkingCopy& copy, Plan& plan, const FileState& file);

}  // namespace flr::client
