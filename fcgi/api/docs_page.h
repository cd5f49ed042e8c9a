// One page of the generated documentation, for the dashboard and the API.
#pragma once

#include <string>
#include <vector>

#include "fcgi/visit.h"
#include "lib/comments/file_docs.h"

namespace flr::web {

// Returns the next files in `paths` that have documentation, and sets the visit's `next_page`. A
// long file is spread over several pages. What is too large to show is replaced by a remark.
//
// It reads a limited number of files, so a page may be empty and still have a next one.
std::vector<comments::FileDocs> read_docs_page(Visit& visit, const std::vector<std::string>& paths);

}  // namespace flr::web
