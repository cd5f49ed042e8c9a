// Hooks for Python's f-strings, Ruby's many literals, and the long brackets of Lua and CMake.
#include <cctype>
#include <string>

#include "lib/base/text.h"
#include "lib/comments/hooks.h"

namespace flr::comments {
namespace {

// Whether a literal may start here, as opposed to an operator. After a method's name, "foo /x/"
// passes a literal, while "foo / x" and "foo/x" divide.
bool ruby_expects_value(const Lexer& lexer, std::size_t operator_length) {
  const Token* token = lexer.last_token();
  const std::string_view last = lexer.last();
  if (token == nullptr || lexer.is_at_line_start()) {
    return true;
  }
  if (token->kind == Kind::kMark) {
    const bool is_method_name =
        token->end() == lexer.at && is_one_of(last, {".", ":"}) && !lexer.sees("<<");
    return !is_one_of(last, {")", "]", "}"}) && !is_method_name;
  }
  if (token->kind != Kind::kWord) {
    return last.ends_with("#{");
  }
  if (is_one_of(last, {"def", "class", "self", "end", "alias"}) ||
      is_one_of(lexer.last(1), {"@", "$"})) {
    return false;
  }
  return is_one_of(last, {"if", "elsif", "unless", "while", "until", "when", "in", "and", "or",
                          "not", "return", "then", "else"}) ||
         (token->end() < lexer.at && !is_one_of(lexer.peek(operator_length), " \t\r\n="));
}

// Consumes a literal from the delimiter at `open` to the one that closes it. Brackets may nest.
bool take_delimited(Lexer& lexer, std::size_t open, bool interpolates) {
  constexpr std::string_view kOpening = "([{<";
  constexpr std::string_view kClosing = ")]}>";
  const char opening = lexer.byte(open);
  const char closing = is_one_of(opening, kOpening) ? kClosing[kOpening.find(opening)] : opening;
  std::size_t end = open + 1;
  for (std::size_t depth = 1; end < lexer.text.size() && depth > 0; ++end) {
    const char next = lexer.text[end];
    if (next == '\\') {
      ++end;
    } else if (interpolates && next == '#' && lexer.byte(end + 1) == '{') {
      lexer.take(Kind::kString, end + 2);
      lexer.take_interpolation('}');
      end = lexer.at;
    } else if (next == closing) {
      --depth;
    } else if (next == opening) {
      ++depth;
    }
  }
  return lexer.take(Kind::kString, end);
}

bool take_percent_literal(Lexer& lexer) {
  const bool has_type = is_one_of(lexer.peek(1), "qQwWiIrsx");
  const std::size_t open = lexer.at + (has_type ? 2 : 1);
  return std::ispunct(static_cast<unsigned char>(lexer.byte(open))) != 0 &&
         (has_type || lexer.byte(open) != '=') &&
         take_delimited(lexer, open, !is_one_of(lexer.peek(1), "qwis"));
}

bool take_ruby_heredoc(Lexer& lexer) {
  const bool is_indented = is_one_of(lexer.peek(2), "~-");
  const std::size_t start = lexer.at + (is_indented ? 3 : 2);
  const char first = lexer.byte(start);
  const bool is_quoted = is_one_of(first, "'\"`");
  const std::size_t end = is_quoted ? lexer.find({&first, 1}, start + 1) : lexer.word_end(start);
  const bool is_usual_name =
      is_indented || std::isupper(static_cast<unsigned char>(first)) != 0 || is_quoted;
  if (end == start || !is_usual_name || std::isdigit(static_cast<unsigned char>(first)) != 0 ||
      (!is_indented && !ruby_expects_value(lexer, 2))) {
    return lexer.take(Kind::kMark, lexer.at + 2);
  }
  const std::size_t quotes = is_quoted ? 1 : 0;
  lexer.heredocs.push_back(
      {lexer.text.substr(start + quotes, end - start - quotes), is_indented ? " \t" : ""});
  return lexer.take(Kind::kString, end + quotes);
}

// ?x is a character literal, unless the '?' ends a method's name or is the conditional operator.
bool take_ruby_character(Lexer& lexer) {
  if (!lexer.prefix().empty()) {
    return false;
  }
  const std::size_t length = lexer.peek(1) == '\\' ? 3 : 2;
  return std::ispunct(static_cast<unsigned char>(lexer.peek(1))) != 0 &&
         ruby_expects_value(lexer, 1) && lexer.take(Kind::kString, lexer.at + length);
}

// Returns the text that closes a long bracket such as "[==[" at `open`, or "" if none starts there.
std::string long_bracket_end(const Lexer& lexer, std::size_t open) {
  if (lexer.byte(open) != '[') {
    return "";
  }
  const std::size_t second = lexer.skip("=", open + 1);
  return lexer.byte(second) == '[' ? ']' + std::string(second - open - 1, '=') + ']' : "";
}

bool take_long_bracket(Lexer& lexer) {
  const bool is_comment = lexer.sees(lexer.language.line_comment);
  const std::size_t open = lexer.at + (is_comment ? lexer.language.line_comment.size() : 0);
  const std::string close = long_bracket_end(lexer, open);
  if (close.empty()) {
    return false;
  }
  return is_comment ? lexer.take_comment_until(close, open + close.size())
                    : lexer.take_string_until(close, open + close.size());
}

}  // namespace

bool hook_python(Lexer& lexer) {
  const std::string_view prefix = lexer.prefix();
  if (prefix.size() > 2 || !is_one_of(ascii_lower(prefix), {"f", "fr", "rf", "t", "tr", "rt"})) {
    return false;
  }
  Quote quote = *std::ranges::find_if(lexer.language.quotes,
                                      [&](const Quote& known) { return lexer.sees(known.open); });
  quote.interpolation = "{";
  return lexer.take_quote(quote);
}

bool hook_ruby(Lexer& lexer) {
  switch (lexer.peek()) {
    case '$':
      return is_one_of(lexer.peek(1), "'\"`/?<") && lexer.take(Kind::kWord, lexer.at + 2);
    case '`':
      return is_one_of(lexer.last(), {"def", "."}) && lexer.take(Kind::kMark, lexer.at + 1);
    case '?':
      return take_ruby_character(lexer);
    case '<':
      return lexer.peek(1) == '<' && take_ruby_heredoc(lexer);
    case '%':
      return ruby_expects_value(lexer, 1) && take_percent_literal(lexer);
    default:
      return ruby_expects_value(lexer, 1) && take_delimited(lexer, lexer.at, true);
  }
}

bool line_hook_ruby(Lexer& lexer) {
  if (line_hook_heredocs(lexer)) {
    return true;
  }
  constexpr std::string_view kBegin = "=begin";
  if (lexer.sees(kBegin) && !lexer.is_word_byte(lexer.at + kBegin.size())) {
    const std::size_t text_end = lexer.find("\n=end", lexer.at);
    return lexer.take_comment(lexer.at + kBegin.size(), text_end, lexer.find("\n", text_end + 1));
  }
  return (lexer.sees("__END__\n") || lexer.sees("__END__\r\n")) &&
         lexer.take(Kind::kString, lexer.text.size());
}

bool hook_lua(Lexer& lexer) {
  return take_long_bracket(lexer);
}

bool hook_cmake(Lexer& lexer) {
  if (lexer.peek() == '\\') {
    return lexer.take(Kind::kString, lexer.at + 2);
  }
  // Only a whole argument can be in brackets.
  return (lexer.peek() == '#' || is_one_of(lexer.byte_before(), " \t\n(")) &&
         take_long_bracket(lexer);
}

}  // namespace flr::comments
