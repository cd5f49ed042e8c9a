// One version of one source file, scanned: its comments, and the code that each describes.
// Threads: one at a time, because parts are worked out when they are first asked for.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lib/comments/outline.h"

namespace flr::comments {

struct CommentLine {
  std::size_t number;
  std::string_view text;  // Without the comment's markers, and otherwise as written.
};

// A run of adjacent whole-line comments counts as one.
struct Comment {
  std::size_t line = 0;
  std::size_t begin = 0;  // Offsets.
  std::size_t end = 0;
  std::vector<CommentLine> lines;
  std::size_t next_token = 0;
  bool follows_code = false;              // On its first line.
  const Definition* documents = nullptr;  // What it stands right above, or is the docstring of.
  const Definition* function = nullptr;   // That, if it is a function; or else the one around it.
};

// Larger files are not scanned.
inline constexpr std::size_t kMaxSourceBytes = 16 << 20;

class Source {
 public:
  // Null unless the bytes are text, in a language that the scanner knows.
  static std::shared_ptr<const Source> scan(std::string_view path, std::string_view bytes);
  // `utf8` has no byte order mark.
  Source(std::string utf8, const Language& its_language);
  Source(const Source&) = delete;

  const std::string text;
  const Language& language;
  Lexed lexed;
  std::vector<Definition> definitions;
  std::vector<Comment> comments;

  [[nodiscard]] const TokenList& code() const;
  [[nodiscard]] std::string_view text_of(const Comment& comment) const {
    return std::string_view(text).substr(comment.begin, comment.end - comment.begin);
  }
  // From 1.
  [[nodiscard]] std::size_t line_of(std::size_t offset) const;

  // Every word outside comments, as key() gives it. True for a name in the code, and false for one
  // that only strings have.
  using Words = std::unordered_map<std::string_view, bool>;
  [[nodiscard]] const Words& words() const;
  [[nodiscard]] bool has_word(std::string_view name) const { return words().contains(key(name)); }
  // words() for some tokens.
  [[nodiscard]] Words words_in(TokenRange range) const;
  // In lower case, if the language ignores case.
  [[nodiscard]] std::string key(std::string_view name) const;

 private:
  void group_comments();
  void attach_comments();
  [[nodiscard]] bool leads_up_to(const Comment& comment, const Definition& definition) const;
  void add_words(const Token& token, Words& words) const;

  std::string lower_text_;  // Only if the language ignores case.
  mutable std::optional<TokenList> code_;
  mutable std::optional<Words> words_;
  mutable std::vector<std::size_t> line_ends_;
};

bool is_name_byte(char byte);
// Calls `take` with each run of letters, digits and '_'.
template <typename Take>
void for_each_word(std::string_view text, Take take) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    for (end = begin; end < text.size() && is_name_byte(text[end]);) {
      ++end;
    }
    if (end > begin) {
      take(text.substr(begin, end - begin));
    }
  }
}

// A comment's line without the blanks, stars, dashes and the like that lead up to its words.
std::string_view undecorated(std::string_view line);

}  // namespace flr::comments
