// Finds the renames in a commit that nobody declared.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "lib/content/entry.h"

namespace flr {

// Sets `from` and `is_guess` on each added file that continues a deleted one: the same content, or
// else at least half of it in common, by lines or, for large files, by chunks. Declared renames
// stay.
//
// `read` returns a chunk's or list's bytes. The search for similar files reads at most 32 MiB, so
// that a commit stays quick; files past that count as added.
void find_renames(std::span<Change> changes, const std::function<std::string(const Id&)>& read);

// Only those with the same content, which needs nothing to be read.
void find_unchanged_renames(std::span<Change> changes);

}  // namespace flr
