// Hooks for regular expressions and JSX. Only the tokens before a '/' or '<' show whether it starts
// one of those, or is an operator.
#include "lib/base/text.h"
#include "lib/comments/hooks.h"

namespace flr::comments {
namespace {

// Whether the last token closes the condition of a statement, as in `if (x) /re/.test(y)`.
bool closes_condition(const Lexer& lexer) {
  constexpr std::size_t kMaxLookBack = 64;
  int depth = 0;
  for (std::size_t back = 0; back < kMaxLookBack; ++back) {
    depth += int{lexer.last(back) == ")"} - int{lexer.last(back) == "("};
    if (depth == 0) {
      return is_one_of(lexer.last(back + 1), {"if", "while", "for", "with"}) &&
             lexer.last(back + 2) != ".";
    }
  }
  return false;
}

// Whether an expression may start here, as opposed to an operator.
bool expects_value(const Lexer& lexer) {
  const Token* token = lexer.last_token();
  if (token == nullptr) {
    return true;
  }
  const std::string_view last = lexer.last();
  if (token->kind == Kind::kWord) {
    return lexer.last(1) != "." &&
           is_one_of(last, {"return", "typeof", "instanceof", "in", "of", "new", "delete", "void",
                            "throw", "case", "do", "else", "yield", "await", "default"});
  }
  if (token->kind != Kind::kMark) {
    return last.ends_with('{');
  }
  const Token* before = lexer.last_token(1);
  const bool touches = before != nullptr && before->end() == token->begin;
  switch (last[0]) {
    case ')':
      return closes_condition(lexer);
    case ']':
      return false;
    case '}':
      return lexer.is_at_line_start();
    case '+':
    case '-':
    case '<':
      return !touches || lexer.last(1) != last;
    case '!':
      // TypeScript's `x!` ends a value, so an operator follows it.
      return !touches || (before->kind == Kind::kMark && !is_one_of(lexer.last(1), {")", "]"}));
    default:
      return true;
  }
}

// Reads one JSX element with everything inside it. Each step returns false if it meets something
// that cannot be JSX.
class Markup {
 public:
  explicit Markup(Lexer& lexer) : lexer_(lexer) {}

  bool take_element() {
    do {
      if (!take_tag() || (open_ > 0 && !take_children())) {
        return false;
      }
    } while (open_ > 0);
    return true;
  }

 private:
  bool take_braces() {
    lexer_.take(Kind::kString, lexer_.at + 1);
    return lexer_.take_interpolation('}') && lexer_.peek() == '}' &&
           lexer_.take(Kind::kString, lexer_.at + 1);
  }

  bool take_children() {
    while (true) {
      const std::size_t end = lexer_.find_any("<>{}", lexer_.at);
      lexer_.take(Kind::kString, end);
      if (lexer_.peek() != '{') {
        return lexer_.peek() == '<';
      }
      if (!take_braces()) {
        return false;
      }
    }
  }

  bool take_tag() {
    const bool closes = lexer_.peek(1) == '/';
    lexer_.at += closes ? 2 : 1;
    // Type arguments, as in <List<Row> ...>, have brackets of their own.
    for (int type_depth = 0; !lexer_.sees("/>");) {
      const char next = lexer_.peek();
      if (next == '>' && type_depth == 0) {
        open_ += closes ? -1 : 1;
        return lexer_.take(Kind::kString, lexer_.at + 1);
      }
      type_depth += int{next == '<'} - int{next == '>'};
      if (!take_in_tag(type_depth > 0 ? "<>,|&[] \t\r\n." : "=.:-> \t\r\n")) {
        return false;
      }
    }
    return lexer_.take(Kind::kString, lexer_.at + 2);
  }

  bool take_in_tag(std::string_view allowed_marks) {
    const char next = lexer_.peek();
    if (lexer_.is_word_byte(lexer_.at)) {
      return lexer_.take(Kind::kWord, lexer_.word_end(lexer_.at));
    }
    if (next == '"' || next == '\'') {
      return lexer_.take_string_until({&next, 1}, lexer_.at + 1);
    }
    if (lexer_.sees("//")) {
      return lexer_.take_line_comment(false);
    }
    if (lexer_.sees("/*")) {
      return lexer_.take_comment_until("*/", lexer_.at + 2);
    }
    if (next == '{') {
      return take_braces();
    }
    lexer_.at += is_one_of(next, allowed_marks) ? 1 : 0;
    return is_one_of(next, allowed_marks);
  }

  Lexer& lexer_;
  int open_ = 0;
};

}  // namespace

bool take_regex(Lexer& lexer) {
  if (!lexer.may_guess()) {
    return false;
  }
  bool in_class = false;
  std::size_t end = lexer.at + 1;
  for (; end < lexer.text.size() && lexer.text[end] != '\n'; ++end) {
    const char next = lexer.text[end];
    if (next == '/' && !in_class) {
      return lexer.take(Kind::kString, lexer.word_end(end + 1));
    }
    in_class = next == '[' || (in_class && next != ']');
    end += next == '\\' && lexer.byte(end + 1) != '\n' ? 1 : 0;
  }
  lexer.give_up(lexer.checkpoint(), end);
  return false;
}

bool hook_javascript(Lexer& lexer) {
  if (lexer.peek() == '/') {
    return !is_one_of(lexer.peek(1), "/*") && expects_value(lexer) && take_regex(lexer);
  }
  const bool looks_like_tag = lexer.peek(1) == '>' || lexer.is_word_byte(lexer.at + 1);
  if (!looks_like_tag || !expects_value(lexer) || !lexer.may_guess()) {
    return false;
  }

  // This is a guess: what looks like a tag may turn out to be a list of type parameters.
  const Lexer::Checkpoint start = lexer.checkpoint();
  if (Markup(lexer).take_element()) {
    return true;
  }
  lexer.give_up(start, lexer.at);
  return false;
}

}  // namespace flr::comments
