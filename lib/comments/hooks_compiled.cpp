// Hooks for raw strings, preprocessor lines, and apostrophes that do not start a string.
#include <string>

#include "lib/base/text.h"
#include "lib/comments/hooks.h"

namespace flr::comments {
namespace {

// A fence is the run of '#' or '"' around a raw string. No real one is longer than this, and a
// longer fence would slow the search for the string's end.
constexpr std::size_t kMaxFence = 255;

std::size_t fence_length(const Lexer& lexer, char mark, std::size_t from) {
  std::size_t length = 0;
  while (length <= kMaxFence && lexer.byte(from + length) == mark) {
    ++length;
  }
  return length;
}

// Consumes the '#' and the directive's name, and returns the name.
std::string_view take_directive(Lexer& lexer) {
  lexer.start_directive();
  lexer.take(Kind::kMark, lexer.at + 1);
  lexer.at = lexer.skip(" \t", lexer.at);
  if (!lexer.is_word_byte(lexer.at)) {
    return {};
  }
  lexer.take(Kind::kWord, lexer.word_end(lexer.at));
  lexer.at = lexer.skip(" \t", lexer.at);
  return lexer.last();
}

bool take_verbatim_csharp(Lexer& lexer, std::size_t quote, std::string_view interpolation) {
  // A doubled quote is an escaped one. Reading it as two adjacent strings has the same effect.
  std::string_view open = lexer.text.substr(lexer.at, quote + 1 - lexer.at);
  do {
    lexer.take_quote({.open = open,
                      .close = "\"",
                      .escapes = false,
                      .spans_lines = true,
                      .interpolation = interpolation});
    open = "\"";
  } while (lexer.peek() == '"');
  return true;
}

}  // namespace

bool hook_c(Lexer& lexer) {
  if (lexer.peek() == '#') {
    if (!lexer.is_at_line_start()) {
      return false;
    }
    if (is_one_of(take_directive(lexer), {"include", "include_next", "import"}) &&
        lexer.peek() == '<') {
      lexer.take_quote({.open = "<", .close = ">", .escapes = false});
    }
    return true;
  }
  constexpr std::size_t kMaxDelimiter = 16;
  const std::string_view head = lexer.text.substr(lexer.at + 1, kMaxDelimiter + 1);
  const std::size_t length = head.find_first_of("( )\\\n");
  if (!is_one_of(lexer.prefix(), {"R", "LR", "uR", "UR", "u8R"}) ||
      length == std::string_view::npos || head[length] != '(') {
    return false;
  }
  return lexer.take_string_until(')' + std::string(head.substr(0, length)) + '"',
                                 lexer.at + length + 2);
}

bool hook_csharp(Lexer& lexer) {
  if (lexer.peek() == '#') {
    if (!lexer.is_at_line_start()) {
      return false;
    }
    if (is_one_of(take_directive(lexer), {"region", "endregion", "error", "warning"})) {
      lexer.take(Kind::kString, lexer.find("\n", lexer.at));
    }
    return true;
  }
  const std::size_t quote = lexer.skip("$@", lexer.at);
  const std::string_view marks = lexer.text.substr(lexer.at, quote - lexer.at);
  if (lexer.byte(quote) != '"') {
    return lexer.take(Kind::kMark, quote);
  }
  const std::string_view interpolation = marks.find('$') != std::string_view::npos ? "{" : "";
  if (marks.find('@') != std::string_view::npos) {
    return take_verbatim_csharp(lexer, quote, interpolation);
  }
  if (const std::size_t fence = fence_length(lexer, '"', quote); fence >= 3) {
    return lexer.take_string_until(lexer.text.substr(quote, fence), quote + fence);
  }
  const Quote plain{.open = lexer.text.substr(lexer.at, marks.size() + 1),
                    .close = "\"",
                    .interpolation = interpolation};
  return lexer.take_quote(plain) || lexer.take(Kind::kMark, quote + 1);
}

bool hook_rust(Lexer& lexer) {
  if (lexer.peek() == '\'') {
    // In a lifetime or a label, no closing apostrophe follows the word.
    const std::size_t end = lexer.word_end(lexer.at + 1);
    return end > lexer.at + 1 && lexer.byte(end) != '\'' && lexer.take(Kind::kMark, lexer.at + 1);
  }
  if (!is_one_of(lexer.prefix(), {"r", "br", "cr"})) {
    return false;
  }
  const std::size_t fence = fence_length(lexer, '#', lexer.at);
  return lexer.peek(fence) == '"' &&
         lexer.take_string_until('"' + std::string(fence, '#'), lexer.at + fence + 1);
}

bool hook_swift(Lexer& lexer) {
  if (lexer.peek() == '/') {
    return is_one_of(lexer.last(), {"=", "(", ",", ":", "[", "return", "try", "case"}) &&
           !is_one_of(lexer.peek(1), "/* ),") && take_regex(lexer);
  }
  const std::size_t fence = fence_length(lexer, '#', lexer.at);
  const std::string_view rest = lexer.text.substr(lexer.at + fence);
  const bool is_block = rest.starts_with("\"\"\"\n") || rest.starts_with("\"\"\"\r");
  const std::string open(rest.substr(0, is_block ? 3 : 1));
  if (!is_block && open != "\"" && open != "/") {
    return lexer.take(Kind::kMark, lexer.at + fence);
  }
  return lexer.take_string_until(open + std::string(fence, '#'), lexer.at + fence + open.size());
}

bool hook_apostrophe(Lexer& lexer) {
  // Directly after a name or a bracket, an apostrophe starts an attribute, as in character'('"').
  const bool is_attribute =
      lexer.byte_before() == ')' ||
      (!lexer.prefix().empty() && (lexer.peek(1) == '(' || lexer.peek(2) != '\''));
  return !is_attribute && lexer.peek(2) == '\'' && lexer.take(Kind::kString, lexer.at + 3);
}

bool hook_verilog(Lexer& lexer) {
  // An escaped identifier runs up to the next white space.
  const std::size_t end = lexer.find_any(" \t\r\n", lexer.at);
  return end > lexer.at + 1 && lexer.take(Kind::kWord, end);
}

}  // namespace flr::comments
