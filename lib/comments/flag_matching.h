// Finds the comment of each stale flag again after a change.
//
// A dismissal belongs to a flag, so a flag must never pass to another comment, however alike the
// two are. Each flag goes to one comment at most, and the closest matches are made first.
#pragma once

#include <set>
#include <vector>

#include "lib/comments/findings.h"
#include "lib/comments/source.h"

namespace flr::comments {

Likeness likeness_of(const Source& source, const Comment& comment, std::uint64_t text_hash);

// A comment that mentions a flagged name after the change, while the code lacks that name.
struct FlagCandidate {
  Flag flag;  // Only its place, name and likeness are set.
  bool may_take_local = false;
  bool may_take_other = false;
  // The file had a comment with this text before, so this is not another comment reworded.
  bool has_old_text = false;
  // It is known to be no other comment moved or edited, so only an exact match counts.
  bool is_settled = false;
};

// The functions that files have after the change, as pairs of a path and a Likeness::owner.
using Owners = std::set<std::pair<std::string, std::uint64_t>>;

// Returns the flags that found their comment, with its new place and likeness. `flags` may hold the
// same flag several times, as it was in each parent of a merge.
std::vector<Flag> match_flags(const std::vector<Flag>& flags,
                              const std::vector<FlagCandidate>& candidates, const Owners& owners);

}  // namespace flr::comments
