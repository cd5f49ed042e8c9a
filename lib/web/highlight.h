// Syntax highlighting. It uses the scanner that also finds comments, so pages need no script for
// it.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "lib/content/chunker.h"
#include "lib/web/html.h"

namespace flr::web {

// Views show a larger text without colours, since scanning takes many times its size in memory.
inline constexpr std::size_t kMaxHighlightedBytes = kSmallFileBytes;

// Returns the markup for each line of `text`, which must be UTF-8. The lines have no colours if the
// language cannot be told from `path` or the text.
std::vector<Html> highlighted_lines(std::string_view path, std::string_view text);

}  // namespace flr::web
