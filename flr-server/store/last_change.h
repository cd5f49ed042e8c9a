// Which revision gave a path what it holds.
//
// The search goes back from a revision. At a merge it follows the first parent that holds the same
// at that path, and it ends at a revision that differs there from all of its parents. So it never
// ends at a change that a merge dropped, or at one that was taken back before its branch was
// merged. `git log PATH` has the same rule.
//
// Reading the listings of every merge would be slow, so the search skips a run of merges when the
// path holds the same before and after it. If the run dropped that content and brought it back from
// another revision, the answer is the revision whose content was dropped.
#pragma once

#include "flr-server/store/store.h"

namespace flr::server {

// Of a file or folder at the tip of `line`, which may serve many paths in turn. If nothing is
// there, it is the revision that deleted it, or else 0.
std::uint64_t find_last_change(Store& store, Mainline& line, std::string_view path);
std::uint64_t find_last_change(Store& store, std::uint64_t revision, std::string_view path);

// The last change in words, for a message: "revision 7 by alice".
std::string describe_last_change(Store& store, std::uint64_t head, std::string_view path);

}  // namespace flr::server
