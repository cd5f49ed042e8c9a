// Merges somebody else's changes into the working copy's files.
#pragma once

#include "flr-client/transfer/download.h"
#include "flr-client/workcopy/plan.h"

namespace flr::client {

struct Incoming {
  // For each path that they changed: its `base` and `theirs`. `mine` is found on the disk.
  std::map<std::string, Sides> paths;
  Renames renames;
  std::string label;   // Names their side in conflict markers.
  Renames my_renames;  // Committed since their base. Uncommitted ones are found in the index.
  // In an update, their versions become the bases. Otherwise the result is uncommitted work.
  bool moves_bases = true;
};

struct MergeReport {
  std::vector<Change> taken;        // Files that now are as they have them.
  std::vector<std::string> merged;  // Files that now have both sides' edits.
  std::vector<std::string> conflicts;
  std::size_t outside_view = 0;  // Files that a merge's commit will change there.

  [[nodiscard]] bool is_empty() const {
    return taken.empty() && merged.empty() && conflicts.empty();
  }
};

// Adds the outcome to `plan`. Uncommitted work is never
// dropped: where it cannot be merged, the path is marked as a conflict.
MergeReport plan_incoming(WorkingCopy& copy, Plan& plan, Contents& contents, Incoming incoming);

// Throws kConflict if any path is still in conflict. `action` is as in "cannot ACTION".
void require_no_conflicts(WorkingCopy& copy, std::string_view action);

}  // namespace flr::client
