// Finds what each side of a merge has changed, from revisions alone.
#pragma once

#include <cstdint>

#include "lib/merge/line_merge.h"
#include "lib/merge/merge_sides.h"

namespace flr {

// Against the common ancestor. After a criss-cross there are several, and the base is their own
// merge; `lines` is given the text of that. It finds no followers.
MergeSides sides_of_revisions(LineMerger& lines, std::uint64_t mine, std::uint64_t theirs);

}  // namespace flr
