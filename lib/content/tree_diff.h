// The files that differ between two trees. Folders with equal ids are never opened.
#pragma once

#include <functional>

#include "lib/content/path.h"
#include "lib/content/tree.h"

namespace flr {

// Calls `visit` for each differing file in `paths` whose path sorts after `after`, in byte order
// of the paths, until it returns false. Against the id of nothing, that lists a tree.
void diff_trees(TreeSource& source, const Id& from, const Id& to, const PathSet& paths,
                std::string_view after, const std::function<bool(Change)>& visit,
                Submodules submodules = Submodules::kHide);

}  // namespace flr
