// Syntax colours, from the scanner that also finds comments. So they need no script.
#pragma once

#include <vector>

#include "fcgi/views/html.h"

namespace flr::web {

// One for each line of `text`, which is UTF-8. Plain if the language is unknown.
std::vector<Html> highlighted_lines(std::string_view path, std::string_view text);

}  // namespace flr::web
