// Writes documentation as Markdown that renders to what the comments say, character for character.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/comments/file_docs.h"

namespace flr::comments {

// Returns the file's section. `address` is where its links to the source lead, escaped for a URL.
std::string markdown_of(const FileDocs& docs, std::string_view address);

// Returns a list of links to the sections of these files, by the ids that GitHub gives to headings.
std::string markdown_contents(const std::vector<std::string>& paths);

}  // namespace flr::comments
