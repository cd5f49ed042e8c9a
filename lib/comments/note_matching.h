// Tells which notes after a change are which notes before it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lib/comments/notes.h"

namespace flr::comments {

// For each of `after`, the place in `before` of the note that it continues, if any. Each `before`
// has the path that its file has now, and an id; no id is continued twice, and on a tie the
// earlier place wins.
//
// Equal words pair first, by as much of the code around them as agrees. Then similar words do.
std::vector<std::optional<std::size_t>> match_notes(std::span<const Note> before,
                                                    std::span<const Note> after);

}  // namespace flr::comments
