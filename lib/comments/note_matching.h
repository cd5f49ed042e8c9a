// Works out which notes after a change are the same notes as before it, although they may have been
// moved or reworded.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lib/comments/notes.h"

namespace flr::comments {

// Returns, for each note in `after`, the index of the same note in `before`, or nullopt for a new
// note. Each note in `before` must have an id, and the path that its file has now. No id is matched
// twice. On a tie, the lower index wins.
//
// Notes with equal words are paired first, starting with those whose surrounding code agrees most.
// Then notes with similar words are paired.
std::vector<std::optional<std::size_t>> match_notes(std::span<const Note> before,
                                                    std::span<const Note> after);

}  // namespace flr::comments
