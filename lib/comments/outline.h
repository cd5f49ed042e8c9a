// Finds the functions and types in a file, by the shape of its tokens. Nothing else is parsed, so
// code that does not compile yet still has an outline.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lib/comments/lexer.h"

namespace flr::comments {

// A range of token indexes. `end` is not included.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// One function or type.
struct Definition {
  std::string_view name;  // Without its class or namespace.
  bool is_type = false;
  std::size_t name_token = 0;
  TokenRange parameters;
  std::size_t header_end = 0;  // The first token after its signature.
  bool has_body = false;
  TokenRange body;  // Without its braces or `end`.
  // Byte offsets. A comment between these two is inside the body.
  std::size_t body_begin = 0;
  std::size_t body_end = 0;
};

// Returns the definitions in the order in which their names appear. It also turns the docstrings in
// `lexed` into comments.
std::vector<Definition> outline(std::string_view text, const Language& language, Lexed& lexed);

// A file's tokens, with their text and with their brackets paired up.
// Any index is safe to use: beyond either end, the list seems to hold empty marks.
class TokenList {
 public:
  TokenList(std::string_view text, const std::vector<Token>& tokens);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t i) const {
    return i < size() ? std::string_view(text_.data() + tokens_[i].begin, tokens_[i].length)
                      : std::string_view();
  }
  [[nodiscard]] Kind kind(std::size_t i) const {
    return i < size() ? tokens_[i].kind : Kind::kMark;
  }
  [[nodiscard]] bool is_word(std::size_t i) const { return kind(i) == Kind::kWord; }
  // Returns the token's byte if it is punctuation, and otherwise NUL.
  [[nodiscard]] char mark(std::size_t i) const {
    return i < size() && tokens_[i].kind == Kind::kMark ? text_[tokens_[i].begin] : '\0';
  }
  [[nodiscard]] bool starts_line(std::size_t i) const {
    return i >= size() || tokens_[i].starts_line;
  }
  [[nodiscard]] std::size_t offset(std::size_t i) const {
    return i < size() ? tokens_[i].begin : text_.size();
  }
  [[nodiscard]] std::size_t end_offset(std::size_t i) const {
    return offset(i) + (*this)[i].size();
  }
  // Whether the next token follows with no space between.
  [[nodiscard]] bool touches_next(std::size_t i) const { return end_offset(i) == offset(i + 1); }
  // Returns the index of the bracket that closes token `i`. Returns `i` itself if that is not an
  // opening bracket, or is never closed.
  [[nodiscard]] std::size_t partner(std::size_t i) const {
    return i < size() ? i + distances_[i] : i;
  }
  [[nodiscard]] std::string_view text() const { return text_; }

  // Makes the definition of a function whose name is token `name`, so far without a body. If token
  // `open` is a '(', the parameters are inside it.
  [[nodiscard]] Definition function(std::size_t name, std::size_t open) const;
  [[nodiscard]] Definition type(std::size_t name) const;
  // Gives the definition the body that lies between the tokens `open` and `close`.
  void set_body(Definition& definition, std::size_t open, std::size_t close) const;

 private:
  std::string_view text_;
  const std::vector<Token>& tokens_;
  std::vector<std::uint32_t> distances_;  // From each opening bracket to its partner, in tokens.
};

// The outlines for each Style, in no particular order of definitions. Each function is in the file
// of the same name.
std::vector<Definition> outline_indented(const TokenList& code, const Language& language);
std::vector<Definition> outline_typed(const TokenList& code, const Language& language);
std::vector<Definition> outline_keyword(const TokenList& code, const Language& language);
std::vector<Definition> outline_script(const TokenList& code, const Language& language);
std::vector<Definition> outline_shell(const TokenList& code, const Language& language);
std::vector<Definition> outline_blocks(const TokenList& code, const Language& language);

}  // namespace flr::comments
