// Splits source text into comments and the tokens of its code.
//
// Any bytes are accepted, in time linear in their count: a guess that fails, such as a quote that
// is never closed, is not made again over the same bytes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lib/comments/language.h"

namespace flr::comments {

// A mark is one byte of punctuation. A string with holes is several tokens, with code between.
enum class Kind : std::uint8_t { kWord, kNumber, kString, kMark, kDocstring };

struct Token {
  std::uint32_t begin;
  std::uint32_t length : 28;
  Kind kind : 3;
  bool starts_line : 1;

  [[nodiscard]] std::size_t end() const { return begin + length; }
};

// Offsets: the whole of one comment, and what is inside its markers.
struct CommentSpan {
  std::uint32_t begin;
  std::uint32_t text_begin;
  std::uint32_t text_end;
  std::uint32_t end;
};

struct Lexed {
  std::vector<Token> tokens;
  std::vector<Token> directives;  // The preprocessor's, apart because their brackets need not pair.
  std::vector<CommentSpan> comments;
};

// `text` is UTF-8, and shorter than 256 MiB.
Lexed lex(std::string_view text, const Language& language);

// The engine, as hooks see it.
class Lexer {
 public:
  Lexer(std::string_view whole, std::size_t start, const Language& rules, Lexed& result)
      : text(whole), at(start), language(rules), out(result), sink_(&result.tokens) {}

  void run();

  // NUL past the end.
  [[nodiscard]] char byte(std::size_t offset) const {
    return offset < text.size() ? text[offset] : '\0';
  }
  [[nodiscard]] char peek(std::size_t ahead = 0) const { return byte(at + ahead); }
  // A line end at the start of the text.
  [[nodiscard]] char byte_before() const { return at == 0 ? '\n' : text[at - 1]; }
  [[nodiscard]] bool sees(std::string_view bytes) const {
    return text.substr(at).starts_with(bytes);
  }
  [[nodiscard]] bool is_word_byte(std::size_t offset) const;
  // Each of these gives the end of the text if it finds nothing.
  [[nodiscard]] std::size_t find(std::string_view bytes, std::size_t from) const;
  [[nodiscard]] std::size_t find_any(std::string_view any_of, std::size_t from) const;
  [[nodiscard]] std::size_t skip(std::string_view any_of, std::size_t from) const;
  [[nodiscard]] std::size_t word_end(std::size_t from) const;

  // The tokens before this position, from the nearest. Empty or null past the first.
  [[nodiscard]] const Token* last_token(std::size_t back = 0) const;
  [[nodiscard]] std::string_view last(std::size_t back = 0) const;
  // The word that touches this position, as "R" in R"(...)".
  [[nodiscard]] std::string_view prefix() const;
  [[nodiscard]] bool is_at_line_start() const { return fresh_line_; }

  // These take what stands at this position, and return true for the convenience of hooks.
  bool take(Kind kind, std::size_t end);
  bool take_comment(std::size_t text_begin, std::size_t text_end, std::size_t end);
  // Up to `close`, which is looked for from `from` on.
  bool take_string_until(std::string_view close, std::size_t from);
  bool take_comment_until(std::string_view close, std::size_t from);
  bool take_line_comment(bool splices);
  // False, having taken nothing, if it should end on its line and does not.
  bool take_quote(const Quote& quote);
  // Takes code up to an unpaired `close`, and leaves that. False if holes are nested too deeply.
  bool take_hole(char close, bool has_format = false);
  // Until the line ends, tokens are the preprocessor's.
  void start_directive() { sink_ = &out.directives; }

  // Lets a hook try something. All failed tries together cover the text only a few times.
  struct Checkpoint {
    std::size_t at;
    std::size_t tokens;
    std::size_t comments;
    bool fresh_line;
  };
  [[nodiscard]] Checkpoint checkpoint() const {
    return {at, sink_->size(), out.comments.size(), fresh_line_};
  }
  [[nodiscard]] bool may_guess() const { return wasted_ <= 4 * text.size(); }
  void give_up(const Checkpoint& start, std::size_t reached);

  struct Heredoc {
    std::string_view word;
    std::string_view indent;  // The bytes that may stand before it on its closing line.
  };

  const std::string_view text;
  std::size_t at;
  const Language& language;
  Lexed& out;
  std::vector<Heredoc> heredocs;  // Whose bodies start on the next line.
  int hook_state = 0;             // The language's own.

 private:
  void take_code(char close, bool has_format);
  void take_newline();
  void take_number();
  bool take_special();
  void take_block_comment(const BlockComment& comment);
  std::size_t take_quoted_hole(const Quote& quote, std::size_t from);

  std::vector<Token>* sink_;
  bool fresh_line_ = true;
  std::size_t holes_ = 0;
  std::size_t wasted_ = 0;
};

}  // namespace flr::comments
