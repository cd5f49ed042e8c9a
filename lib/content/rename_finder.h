// Detects the renames that a user did not declare, by comparing deleted files with added ones.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "lib/content/entry.h"

namespace flr {

// Sets `from` and `is_guess` on each added file that looks like a deleted one. The two must have
// the same content, or at least half of it in common. Small files are compared by lines, and large
// ones by chunks. Declared renames are left alone.
//
// `read` must return the bytes of a chunk or a chunk list. The search for similar files reads at
// most 32 MiB, so that a commit stays quick. Files beyond that count as added.
void find_renames(std::span<Change> changes, const std::function<std::string(const Id&)>& read);

// Like find_renames(), but finds only the files whose content is the same, and so reads nothing.
void find_unchanged_renames(std::span<Change> changes);

}  // namespace flr
