// Splits source text into comments and the tokens of its code.
//
// It accepts any bytes, and takes time linear in their number. To keep it so, there is a budget for
// failed guesses, such as a quote that is never closed.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lib/comments/language.h"

namespace flr::comments {

// A mark is one byte of punctuation. A string with interpolations becomes several string tokens,
// with the tokens of the code between them.
enum class Kind : std::uint8_t { kWord, kNumber, kString, kMark, kDocstring };

struct Token {
  std::uint32_t begin;
  std::uint32_t length : 28;
  Kind kind : 3;
  bool starts_line : 1;

  [[nodiscard]] std::size_t end() const { return begin + length; }
};

// Byte offsets of one comment. The text is the part between the comment's markers.
struct CommentSpan {
  std::uint32_t begin;
  std::uint32_t text_begin;
  std::uint32_t text_end;
  std::uint32_t end;
};

struct Lexed {
  std::vector<Token> tokens;
  // The tokens of preprocessor lines. They are kept apart because their brackets need not pair up.
  std::vector<Token> directives;
  std::vector<CommentSpan> comments;
};

// `text` must be UTF-8, and shorter than 256 MiB.
Lexed lex(std::string_view text, const Language& language);

// The lexer's state and steps. They are public for the hooks; other code calls lex().
class Lexer {
 public:
  Lexer(std::string_view whole, std::size_t start, const Language& rules, Lexed& result)
      : text(whole), at(start), language(rules), out(result), sink_(&result.tokens) {}

  void run();

  // These two return NUL past the end of the text.
  [[nodiscard]] char byte(std::size_t offset) const {
    return offset < text.size() ? text[offset] : '\0';
  }
  [[nodiscard]] char peek(std::size_t ahead = 0) const { return byte(at + ahead); }
  // Returns '\n' at the start of the text.
  [[nodiscard]] char byte_before() const { return at == 0 ? '\n' : text[at - 1]; }
  [[nodiscard]] bool sees(std::string_view bytes) const {
    return text.substr(at).starts_with(bytes);
  }
  [[nodiscard]] bool is_word_byte(std::size_t offset) const;
  // Each of these returns an offset, which is the end of the text if nothing is found.
  [[nodiscard]] std::size_t find(std::string_view bytes, std::size_t from) const;
  [[nodiscard]] std::size_t find_any(std::string_view any_of, std::size_t from) const;
  [[nodiscard]] std::size_t skip(std::string_view any_of, std::size_t from) const;
  [[nodiscard]] std::size_t word_end(std::size_t from) const;

  // These return an earlier token, or its text. `back` is 0 for the most recent one. Before the
  // first token, they return null or an empty text.
  [[nodiscard]] const Token* last_token(std::size_t back = 0) const;
  [[nodiscard]] std::string_view last(std::size_t back = 0) const;
  // Returns the word that ends exactly at this position, such as the R in R"(...)".
  [[nodiscard]] std::string_view prefix() const;
  [[nodiscard]] bool is_at_line_start() const { return at_line_start_; }

  // These consume the text from this position on, as a token or a comment. They return true, so
  // that a hook can return their result.
  bool take(Kind kind, std::size_t end);
  bool take_comment(std::size_t text_begin, std::size_t text_end, std::size_t end);
  // These two consume up to and including the first `close` at or after `from`.
  bool take_string_until(std::string_view close, std::size_t from);
  bool take_comment_until(std::string_view close, std::size_t from);
  bool take_line_comment(bool splices);
  // Returns false, and consumes nothing, if the string must end on its line and does not.
  bool take_quote(const Quote& quote);
  // Consumes the code of an interpolation up to an unpaired `close`, but not that bracket. Returns
  // false if interpolations are nested too deeply.
  bool take_interpolation(char close, bool has_format = false);
  // From here to the end of the line, tokens go into Lexed::directives.
  void start_directive() { sink_ = &out.directives; }

  // A hook that has to guess takes a checkpoint first, and calls give_up() to return to it. It must
  // not guess once may_guess() is false. That way, all failed guesses together read the text only a
  // few times.
  struct Checkpoint {
    std::size_t at;
    std::size_t tokens;
    std::size_t comments;
    bool at_line_start;
  };
  [[nodiscard]] Checkpoint checkpoint() const {
    return {at, sink_->size(), out.comments.size(), at_line_start_};
  }
  [[nodiscard]] bool may_guess() const { return wasted_ <= 4 * text.size(); }
  void give_up(const Checkpoint& start, std::size_t reached);

  struct Heredoc {
    std::string_view word;
    std::string_view indent;  // The bytes that may stand before it on its closing line.
  };

  const std::string_view text;
  std::size_t at;  // The offset of the next byte to read.
  const Language& language;
  Lexed& out;
  std::vector<Heredoc> heredocs;  // The here-documents whose bodies start on the next line.
  int hook_state = 0;             // For the language's hooks to use as they like.

 private:
  void take_code(char close, bool has_format);
  void take_newline();
  void take_number();
  bool take_special();
  void take_block_comment(const BlockComment& comment);
  std::size_t take_quoted_interpolation(const Quote& quote, std::size_t from);

  std::vector<Token>* sink_;        // Where tokens go: `out.tokens` or `out.directives`.
  bool at_line_start_ = true;       // No token has been taken on this line yet.
  std::size_t interpolations_ = 0;  // How deeply interpolations are nested here.
  std::size_t wasted_ = 0;          // The bytes that failed guesses have read.
};

}  // namespace flr::comments
