// The HTML of text from comments: documentation, and the lines that a search found.
#pragma once

#include <vector>

#include "lib/api/comment_calls.h"
#include "lib/comments/file_docs.h"
#include "lib/web/html.h"

namespace flr::web {

Html doc_blocks_html(const std::vector<comments::DocBlock>& blocks);

// The line, with a <mark> around each match.
Html match_html(const api::CommentMatch& match);

}  // namespace flr::web
