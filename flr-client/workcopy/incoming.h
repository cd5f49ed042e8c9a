// Merges somebody else's changes into the working copy's files.
#pragma once

#include "flr-client/workcopy/line_merge.h"
#include "flr-client/workcopy/my_side.h"
#include "lib/api/merge_calls.h"

namespace flr::client {

struct MergeReport {
  std::vector<Change> taken;        // Files that now are as they have them.
  std::vector<std::string> merged;  // Files that now have both sides' edits.
  std::vector<std::string> conflicts;
  Renames followed;                    // New files that went along with a moved folder.
  std::vector<std::string> stayed;     // New files in a moved folder that could not.
  std::size_t outside_view = 0;        // Files that a merge's commit will change there.
  std::vector<api::Backout> backouts;  // Of work that a merge therefore does not bring.

  [[nodiscard]] bool is_empty() const {
    return taken.empty() && merged.empty() && conflicts.empty();
  }
};

// Adds the outcome to `plan`. Uncommitted work is never
// dropped: where it cannot be merged, the path is marked as a conflict.
MergeReport plan_incoming(WorkingCopy& copy, Plan& plan, LineMerger& lines, Incoming incoming);

// Throws kConflict if any path is still in conflict. `action` is as in "cannot ACTION".
void require_no_conflicts(WorkingCopy& copy, std::string_view action);

}  // namespace flr::client
