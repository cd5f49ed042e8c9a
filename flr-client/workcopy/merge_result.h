// What a merge of changes into a working copy did: by an update, a switch, a cherry-pick, and so
// on.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/api/merge_calls.h"
#include "lib/content/entry.h"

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

struct MergeResult {
  Position position;                          // The working copy's, afterwards.
  MergeReport report;                         // A rename is one of its changes.
  std::map<std::string, Conflict> conflicts;  // All that the working copy has now, by path.
};

}  // namespace flr::client
