// Decides, path by path, what a three-way merge of files gives. Content is the caller's to merge.
#pragma once

#include "lib/merge/merge_sides.h"

namespace flr {

// The result has an item for each of `sides.paths`. rename_merge.h says how renames are followed.
MergedPaths merge_trees(const MergeSides& sides);

}  // namespace flr
