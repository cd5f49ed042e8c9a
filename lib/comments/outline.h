// Finds the functions and types in a file's tokens, by their shape. It parses nothing else, so
// code that does not compile yet still has an outline.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lib/comments/lexer.h"

namespace flr::comments {

// Tokens by their numbers, without the last.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Definition {
  std::string_view name;  // Without class or namespace.
  bool is_type = false;
  std::size_t name_token = 0;
  TokenRange parameters;
  std::size_t header_end = 0;  // The first token after its signature.
  bool has_body = false;
  TokenRange body;  // Without its braces or `end`.
  // Offsets. Comments between these two are inside the body.
  std::size_t body_begin = 0;
  std::size_t body_end = 0;
};

// In the order of their names. Also turns docstrings into comments.
std::vector<Definition> outline(std::string_view text, const Language& language, Lexed& lexed);

// Tokens with their spelling and their brackets paired, for the code that reads them.
// Any number is safe to ask for: past either end there are empty marks.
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
  // NUL unless it is a mark.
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
  // With no blank between it and the next.
  [[nodiscard]] bool touches_next(std::size_t i) const { return end_offset(i) == offset(i + 1); }
  // Of an opening bracket, its partner. Of any other token, or one without a partner, itself.
  [[nodiscard]] std::size_t partner(std::size_t i) const {
    return i < size() ? i + distances_[i] : i;
  }
  [[nodiscard]] std::string_view text() const { return text_; }

  // A function without a body whose name is token `name`. Its parameters are in the bracket at
  // `open`, if that is one.
  [[nodiscard]] Definition function(std::size_t name, std::size_t open) const;
  [[nodiscard]] Definition type(std::size_t name) const;
  // The body lies between the tokens `open` and `close`.
  void set_body(Definition& definition, std::size_t open, std::size_t close) const;

 private:
  std::string_view text_;
  const std::vector<Token>& tokens_;
  std::vector<std::uint32_t> distances_;
};

// Each is in the file of its name.
std::vector<Definition> outline_indented(const TokenList& code, const Language& language);
std::vector<Definition> outline_braces(const TokenList& code, const Language& language);
std::vector<Definition> outline_blocks(const TokenList& code, const Language& language);

}  // namespace flr::comments
