// Where a new file belongs when the other side of a merge has moved its folder.
//
// History records only the renames of files. A folder counts as moved if nothing is left of it, and
// its new place is where most of its files went under their own names.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lib/content/entry.h"

namespace flr {

struct Followers {
  Renames moved;                       // Each file's place in its folder's new place.
  std::vector<std::string> undecided;  // Files whose folder is gone, but went to no one place.
};

// `renames` and `has_folder` describe one side of the merge, and `added` are the paths that the
// other side added. The results are added to `found`.
void find_followers(const Renames& renames,
                    const std::function<bool(const std::string&)>& has_folder,
                    const std::vector<std::string>& added, Followers& found);

}  // namespace flr
