// Finds what each side of a merge has changed, from revisions alone.
#pragma once

#include <cstdint>

#include "lib/merge/line_merge.h"
#include "lib/merge/merge_sides.h"

namespace flr {

// Compares both revisions with their common ancestor. After a criss-cross merge there are several,
// and the base is then their own merge, whose text `lines` keeps. The result has no `followers`.
MergeSides sides_of_revisions(LineMerger& lines, std::uint64_t mine, std::uint64_t theirs);

}  // namespace flr
