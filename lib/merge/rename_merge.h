// The first half of a merge of files: brings each file's three versions together at the path where
// the file will end up.
//
// - A recorded rename is followed, even if another file has taken the old name.
// - A doubtful one carries no change of the other side's. The old name gets kGuessedRename.
// - Renames that would put two files in one place are not followed.
#pragma once

#include "lib/merge/merge_sides.h"

namespace flr {

// The result has an item for each of `sides.paths`. None has its `result` yet, and only conflicts
// about names are set.
MergedPaths follow_renames(const MergeSides& sides);

}  // namespace flr
