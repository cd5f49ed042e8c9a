// Compares only the comments of two versions of a file, or only their code.
#pragma once

#include <vector>

#include "lib/comments/source.h"
#include "lib/content/patch.h"

namespace flr::comments {

enum class Part { kAll, kComments, kCode };

// Like diff_file(), for one part of the file. Lines keep their real numbers, but the result is for
// reading, and `patch` cannot apply it. A file in an unknown language counts as all code.
// Returns nullopt if the whole change is in the other part.
std::optional<FileDiff> diff_part(
    const Change& change, Part part,
    const std::function<std::string(const Entry&, bool is_after)>& read);

}  // namespace flr::comments
