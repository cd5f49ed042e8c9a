// Formats Markdown in a process of its own, for which the system limits time and memory.
//
// No limit on a text's size is enough: a table of 6 KB can have a million cells, and there are many
// such patterns. The process is this same program, with the option --markdown. Threads: any.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fcgi/views/markdown.h"

namespace flr::web {

// Like markdown_html(), but returns nullopt if the text is too large or too complex. Results are
// cached.
std::optional<std::string> bounded_markdown_html(std::string_view text, const MarkdownPlace& place);

// What that process does: formats standard input to standard output. `place` is the option's value.
void run_markdown_process(std::string_view place);

}  // namespace flr::web
