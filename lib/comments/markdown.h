// Writes a file's comments as documentation.
#pragma once

#include <string>

#include "lib/comments/source.h"

namespace flr::comments {

// Returns a Markdown section with the file's own comment, and each type or function that has a
// comment or a plan. Returns an empty string if there is nothing to show. Markup in comments is
// escaped, except for lists, emphasis and `code`.
std::string markdown_of(const Source& source, const std::string& path);

}  // namespace flr::comments
