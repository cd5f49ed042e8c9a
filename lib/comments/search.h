// Searches comments for words, ignoring letter case.
//
// A word of the query must start a word of the comment, or a part of one. A part starts after '_',
// at a capital in camelCase, and between a letter and a digit. In scripts that put no spaces
// between words, such as Chinese, Japanese and Thai, one starts at every character.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

// Byte offsets. `end` is not included.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// The line that stands for a matching comment.
struct MatchingLine {
  std::size_t number = 0;
  std::string text;              // As written. Of a long line, only the part around the match.
  std::vector<TextRange> marks;  // The matches in `text`, in order. They do not overlap.
};

class Search {
 public:
  // Throws kInvalid unless the query has 1 to 20 words, in at most 500 bytes.
  explicit Search(std::string_view query);

  // If the comment has all of the words, returns its first line that has the first of them.
  [[nodiscard]] std::optional<MatchingLine> match(const Source& source,
                                                  const Comment& comment) const;

  // A query in the syntax of SQLite's FTS5. It finds the indexed_words() of each matching comment,
  // and may find others.
  [[nodiscard]] std::string index_query() const;

 private:
  [[nodiscard]] bool has_all_terms(std::string_view text) const;
  [[nodiscard]] MatchingLine excerpt(const CommentLine& line, std::size_t first_match) const;

  std::vector<std::string> terms_;  // The query's words, folded.
};

// What a full-text index needs of some comments: their search_words(), and a key for each part.
// No key equals a word, so a query for a whole word finds only that word.
std::string indexed_words(std::string_view comments);

}  // namespace flr::comments
