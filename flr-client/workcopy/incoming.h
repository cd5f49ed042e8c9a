// Merges somebody else's changes into the working copy's files.
#pragma once

#include "flr-client/workcopy/plan.h"

namespace flr::client {

struct Incoming {
  // For each path that they changed: its `base` and `theirs`. `mine` is found on the disk.
  std::map<std::string, Sides> paths;
  Renames renames;
  std::string label;  // Names their side in conflict markers.
};

struct MergeReport {
  std::vector<Change> taken;        // Files that now are as they have them.
  std::vector<std::string> merged;  // Files that now have both sides' edits.
  std::vector<std::string> conflicts;
};

// Adds the outcome to `plan`; their versions become the new bases. Uncommitted work is never
// dropped: where it cannot be merged, the path is marked as a conflict.
MergeReport plan_incoming(WorkingCopy& copy, Plan& plan, Incoming incoming);

// Throws kConflict if any path is still in conflict. `action` is as in "cannot ACTION".
void require_no_conflicts(WorkingCopy& copy, std::string_view action);

}  // namespace flr::client
