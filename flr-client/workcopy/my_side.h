// Completes the sides of a merge with what only the working copy knows: its files and its renames.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/merge/merge_sides.h"

namespace flr::client {

struct Incoming {
  enum class Kind {
    // Their versions become the bases. With the other kinds, the result is uncommitted work.
    kUpdate,
    kMerge,  // What lies outside the view is merged at the commit.
    // A cherry-pick. Its versions are noted, since they may still be newest on another branch.
    kPick,
    kReplay,
  };

  Kind kind = Kind::kUpdate;
  // The paths that they changed, without `mine`, and the renames that each side has committed.
  MergeSides sides;
  std::map<std::string, Sides> only_mine;  // The paths that only my commits changed.
  std::string label;                       // Names their side in conflict markers.
  std::function<bool(const std::string&)> they_have_folder;
};

// Adds to `incoming` my files that their changes may concern, my uncommitted renames, and new files
// that follow a moved folder, and fills in my version of every path. Returns the new files in a
// moved folder whose new place is not clear. Throws kInvalid if a file would have to go outside the
// view.
std::vector<std::string> add_my_side(WorkingCopy& copy, Plan& plan, Incoming& incoming);

}  // namespace flr::client
