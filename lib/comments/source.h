// One scanned version of one source file: its comments, and the code that each of them describes.
// Threads: one at a time, because some parts are computed when they are first asked for.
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

// A run of whole-line comments on adjacent lines counts as one Comment.
struct Comment {
  std::size_t line = 0;
  std::size_t begin = 0;  // This and `end` are byte offsets.
  std::size_t end = 0;
  std::vector<CommentLine> lines;
  std::size_t next_token = 0;  // The index of the first token after it.
  bool follows_code = false;   // There is code before it on its first line.
  // The definition that it stands directly above, or is the docstring of. May be null.
  const Definition* documents = nullptr;
  // The function that it documents, or else the function that it is inside. May be null.
  const Definition* function = nullptr;
};

// Larger files are not scanned.
inline constexpr std::size_t kMaxSourceBytes = 16 << 20;

class Source {
 public:
  // Returns null unless the bytes are text in a language that the scanner knows.
  static std::shared_ptr<const Source> scan(std::string_view path, std::string_view bytes);
  // `utf8` must not start with a byte order mark.
  Source(std::string utf8, const Language& its_language);
  Source(const Source&) = delete;

  const std::string text;
  const Language& language;
  Lexed lexed;
  std::vector<Definition> definitions;
  std::vector<Comment> comments;

  [[nodiscard]] const TokenList& code() const;
  [[nodiscard]] const TokenList& directives() const;
  [[nodiscard]] std::string_view text_of(const Comment& comment) const {
    return std::string_view(text).substr(comment.begin, comment.end - comment.begin);
  }
  // Returns the number of the line that holds this byte, counting from 1.
  [[nodiscard]] std::size_t line_of(std::size_t offset) const;

  // Where a word occurs. If it does in several of these, the last counts.
  enum class Place : std::uint8_t {
    kMessage,  // In a string of one line and several words, such as an error message.
    kString,   // In any other string, which may be a key or hold code.
    kCode,
  };
  // Every word outside comments, in the form that key() gives.
  using Words = std::unordered_map<std::string_view, Place>;
  [[nodiscard]] const Words& words() const;
  [[nodiscard]] bool has_word(std::string_view name) const { return words().contains(key(name)); }
  // Like has_word(), but a message that names a function or type does not show that it exists.
  [[nodiscard]] bool uses(std::string_view name) const;
  // Like words(), for a range of tokens.
  [[nodiscard]] Words words_in(TokenRange range) const;
  // Returns the form in which names are compared: lower case if the language ignores case, and
  // otherwise unchanged.
  [[nodiscard]] std::string key(std::string_view name) const;
  // Like key(), without a copy. `part` must point into `text`, or be empty.
  [[nodiscard]] std::string_view key_in_text(std::string_view part) const;

 private:
  void group_comments();
  void attach_comments();
  [[nodiscard]] bool leads_up_to(const Comment& comment, const Definition& definition) const;
  void add_words(const Token& token, Words& words) const;

  std::string lower_text_;  // Set only if the language ignores case.
  mutable std::optional<TokenList> code_;
  mutable std::optional<TokenList> directives_;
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

// Returns a comment's line without the spaces, stars, dashes and the like before its first word.
std::string_view undecorated(std::string_view line);

}  // namespace flr::comments
