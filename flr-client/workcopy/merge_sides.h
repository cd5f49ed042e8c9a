// Finds what each side of a merge has changed, from revisions alone.
#pragma once

#include "flr-client/transfer/download.h"
#include "lib/content/tree_merge.h"

namespace flr::client {

struct MergeSides {
  std::map<std::string, Sides> paths;  // All that either side changed.
  Renames my_renames;
  Renames their_renames;

  // Both lists start from the base.
  static MergeSides of(const std::vector<Change>& mine, const std::vector<Change>& theirs);
};

// Against the common ancestor. After a criss-cross there are several, and the base is their own
// merge; `contents` is given the text of that.
MergeSides sides_of_revisions(const Server& server, Contents& contents, std::uint64_t mine,
                              std::uint64_t theirs);

}  // namespace flr::client
