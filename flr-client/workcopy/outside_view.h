// The part of a merge that a working copy has no files for. It is worked out from revisions alone.
#pragma once

#include "flr-client/workcopy/line_merge.h"

namespace flr::client {

struct OutsideView {
  std::vector<Change> changes;
  std::vector<Entry> made;  // Merged text, which the server lacks and `lines` has.
  Renames followed;
};

// `sides` are those of the copy's revision and of `theirs`. Throws kConflict if there is a conflict
// outside the view, or a file that crosses its edge and has to be merged.
OutsideView merge_outside(WorkingCopy& copy, LineMerger& lines, MergeSides sides,
                          std::uint64_t theirs);

}  // namespace flr::client
