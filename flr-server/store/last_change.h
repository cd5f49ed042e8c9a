// Finds the last change of a path: the revision that gave it its present content.
//
// The search goes back from a revision. At a merge it follows the first parent that has the same
// content at that path, and it ends at a revision that differs there from all of its parents. So it
// never ends at a change that a merge dropped, or at one that was undone before its branch was
// merged. `git log PATH` has the same rule.
//
// Reading the trees of every merge would be slow, so the search skips a run of merges when the path
// has the same content before and after it. If the run dropped that content and then brought it
// back from another revision, the answer is the revision whose content was dropped.
#pragma once

#include "flr-server/store/store.h"

namespace flr::server {

// Returns the last change of the file or folder at `path` in the tip of `line`. If nothing is
// there, returns the revision that deleted it, or 0 if it never existed. Reusing one `line` for
// many paths saves work.
std::uint64_t find_last_change(Store& store, Mainline& line, std::string_view path);
// The same, starting from `revision`.
std::uint64_t find_last_change(Store& store, std::uint64_t revision, std::string_view path);

// The last change in words, for a message: "revision 7 by alice".
std::string describe_last_change(Store& store, std::uint64_t head, std::string_view path);

}  // namespace flr::server
