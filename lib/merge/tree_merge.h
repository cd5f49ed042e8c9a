// Decides, path by path, what a three-way merge of files gives. Content is the caller's to merge.
#pragma once

#include "lib/merge/merge_sides.h"

namespace flr {

// Has an item for each of `sides.paths`. rename_merge.h says how renames count.
MergedPaths merge_trees(const MergeSides& sides);

}  // namespace flr
