// Compares only the comments of two versions of a file, or only their code.
#pragma once

#include <vector>

#include "lib/comments/source.h"
#include "lib/content/patch.h"

namespace flr::comments {

enum class Part { kAll, kComments, kCode };

// As diff_file(). Lines keep their real numbers, but the result is for reading, not for `patch`.
// Nothing if the change is wholly in the other part. A file that is no source is all code.
std::optional<FileDiff> diff_part(
    const Change& change, Part part,
    const std::function<std::string(const Entry&, bool is_after)>& read);

}  // namespace flr::comments
