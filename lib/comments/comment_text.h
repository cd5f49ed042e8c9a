// The text of a comment as its author wrote it, for everything that shows one to a reader.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

// Returns one line for each of `comment.lines`, without what only frames the comment: the rest of
// a marker such as "///" or "/*!", the column of stars in a block, the indentation that its lines
// share, and blanks at their ends. The lines point into `source`.
std::vector<CommentLine> written_lines(const Source& source, const Comment& comment);

// For one of a Comment's own lines: the last byte of the marker before it, such as '*' for "/*".
// Returns '\n' for a line that has no marker, because it continues a block.
char marker_before(const Source& source, const CommentLine& line);

// Replaces each no-break space by a plain one. Some keyboards type it after '#' or '/' by mistake.
std::string with_plain_spaces(std::string_view text);

// The number of spaces and tabs that start the line.
std::size_t indent_of(std::string_view line);

// The last offset, at or before `offset`, at which a UTF-8 character starts or the text ends.
std::size_t character_start(std::string_view text, std::size_t offset);

// Returns the text itself if it fits `max_bytes`. Otherwise cuts it to fit with a final "…", at
// the end of a word if one is near.
std::string shortened(std::string_view text, std::size_t max_bytes);

}  // namespace flr::comments
