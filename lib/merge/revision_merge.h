// Merges two revisions with no working copy. The server can use this as well as a client.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "lib/content/entry.h"
#include "lib/merge/line_merge.h"
#include "lib/merge/merge_sides.h"

namespace flr {

struct RevisionMerge {
  std::vector<Change> changes;  // What a commit of the merge must change in my revision.
  // Text that the merge made. The server lacks it so far; the LineMerger's contents have it.
  std::vector<Entry> made;
  Renames followed;  // New files that went along with a folder that the other side moved.
  // Paths that a person has to settle. Merged text of more than kSmallFileBytes counts as one.
  std::set<std::string> conflicts;
};

RevisionMerge merge_revisions(LineMerger& lines, std::uint64_t mine, std::uint64_t theirs);

// The same for a partial working copy, which merges the paths that it has on its disk by itself.
// `sides` come from sides_of_revisions(). A file that moves between the two parts, and has to be
// merged, is a conflict.
using PathTest = std::function<bool(const std::string&)>;
RevisionMerge merge_part(LineMerger& lines, MergeSides sides, std::uint64_t mine,
                         std::uint64_t theirs, const PathTest& is_on_disk);

// Gives the server the text that a merge made, so that its changes can be committed.
void send_merged_text(LineMerger& lines, const RevisionMerge& merge);

}  // namespace flr
