// Hooks for the shell and Make, in which a '#' starts a comment only in some places.
#include "lib/base/text.h"
#include "lib/comments/hooks.h"

namespace flr::comments {
namespace {

// Returns the offset just past the bracket that closes the one at `open`.
std::size_t past_brackets(const Lexer& lexer, std::size_t open, bool ends_with_line) {
  const char opening = lexer.byte(open);
  const char closing = opening == '(' ? ')' : '}';
  std::size_t depth = 0;
  for (std::size_t end = open; end < lexer.text.size(); ++end) {
    const char next = lexer.text[end];
    depth += next == opening ? 1 : 0;
    if (next == closing && --depth == 0) {
      return end + 1;
    }
    if (next == '\n' && ends_with_line) {
      return end;
    }
    if (next == '\\') {
      end += lexer.byte(end + 1) == '\r' ? 2 : 1;
    }
  }
  return lexer.text.size();
}

// Consumes text in double quotes or in ${...}. Each may contain the other, and also commands.
bool take_expanding(Lexer& lexer, std::size_t from) {
  std::string closers(1, lexer.byte(from - 1) == '"' ? '"' : '}');
  std::size_t end = from;
  for (; end < lexer.text.size() && !closers.empty(); ++end) {
    const std::string_view rest = lexer.text.substr(end);
    if (rest[0] == '\\') {
      ++end;
    } else if (rest[0] == closers.back()) {
      closers.pop_back();
    } else if (rest[0] == '"' || rest.starts_with("${")) {
      closers += rest[0] == '"' ? '"' : '}';
    } else if (rest[0] == '\'' && closers == "}") {
      end = lexer.find("'", end + 1);
    } else if (rest.starts_with("$((")) {
      end = past_brackets(lexer, end + 1, false) - 1;
    } else if (rest.starts_with("$(")) {
      lexer.take(Kind::kString, end + 2);
      lexer.take_interpolation(')');
      end = lexer.at;
    } else if (rest[0] == '`') {
      end = lexer.find("`", end + 1);
    }
  }
  return lexer.take(Kind::kString, end);
}

bool take_shell_heredoc(Lexer& lexer) {
  if (!lexer.sees("<<") || lexer.sees("<<<")) {
    return lexer.take(Kind::kMark, lexer.skip("<", lexer.at));
  }
  const bool is_indented = lexer.peek(2) == '-';
  std::size_t start = lexer.skip(" \t", lexer.at + (is_indented ? 3 : 2));
  const char first = lexer.byte(start);
  const bool is_quoted = first == '\'' || first == '"';
  start += is_quoted || first == '\\' ? 1 : 0;
  const std::size_t end =
      is_quoted ? lexer.find({&first, 1}, start) : lexer.find_any(" \t\r\n;&|<>()`", start);
  if (end > start) {
    lexer.heredocs.push_back({lexer.text.substr(start, end - start), is_indented ? "\t" : ""});
  }
  return lexer.take(Kind::kString, end + (is_quoted ? 1 : 0));
}

// Whether this ')' ends a pattern of a case statement, and so has no partner.
bool ends_case_pattern(const Lexer& lexer) {
  constexpr std::size_t kMaxLookBack = 32;
  for (std::size_t back = 0; back < kMaxLookBack; ++back) {
    const std::string_view token = lexer.last(back);
    if (token.ends_with('(') || token == "esac" || token == "done") {
      return false;
    }
    if ((token == ";" && lexer.last(back + 1) == ";") ||
        (token == "in" && (lexer.last(back + 2) == "case" || lexer.last(back + 3) == "case"))) {
      return true;
    }
  }
  return false;
}

bool take_dollar(Lexer& lexer) {
  if (lexer.sees("${")) {
    return take_expanding(lexer, lexer.at + 2);
  }
  if (lexer.sees("$'")) {
    return lexer.take_quote({.open = "$'", .close = "'", .spans_lines = true});
  }
  // A command substitution is part of a word, so a '#' right after it does not start a comment.
  if (lexer.sees("$(") && !lexer.sees("$((")) {
    lexer.take(Kind::kString, lexer.at + 2);
    lexer.take_interpolation(')');
    return lexer.take(Kind::kString, lexer.at + 1);
  }
  return false;
}

// Returns the end of this line, including the lines that backslashes join to it.
std::size_t joined_line_end(const Lexer& lexer) {
  std::size_t end = lexer.find("\n", lexer.at);
  while (end < lexer.text.size() && (lexer.text.substr(0, end).ends_with('\\') ||
                                     lexer.text.substr(0, end).ends_with("\\\r"))) {
    end = lexer.find("\n", end + 1);
  }
  return end;
}

}  // namespace

bool hook_shell(Lexer& lexer) {
  switch (lexer.peek()) {
    case '#': {
      const Token* token = lexer.last_token();
      const bool starts_word =
          token == nullptr || token->end() < lexer.at || lexer.last().ends_with("$(") ||
          (token->kind == Kind::kMark && is_one_of(lexer.byte_before(), ";&|()"));
      return !starts_word && lexer.take(Kind::kMark, lexer.at + 1);
    }
    case '\\':
      return !is_one_of(lexer.peek(1), "\r\n") && lexer.take(Kind::kString, lexer.at + 2);
    case '"':
      return take_expanding(lexer, lexer.at + 1);
    case '`':
      return lexer.take_quote({.open = "`", .close = "`", .spans_lines = true});
    case '$':
      return take_dollar(lexer);
    case '<':
      return take_shell_heredoc(lexer);
    case '(':
      return lexer.peek(1) == '(' &&
             lexer.take(Kind::kString, past_brackets(lexer, lexer.at, false));
    default:
      return ends_case_pattern(lexer) && lexer.take(Kind::kMark, lexer.at + 1);
  }
}

bool line_hook_heredocs(Lexer& lexer) {
  if (lexer.heredocs.empty() || !lexer.is_at_line_start()) {
    return false;
  }
  std::size_t line = lexer.at;
  for (const Lexer::Heredoc& heredoc : lexer.heredocs) {
    for (bool is_last = false; !is_last && line < lexer.text.size();) {
      const std::size_t start = lexer.skip(heredoc.indent, line);
      line = lexer.find("\n", start) + 1;
      std::string_view word = lexer.text.substr(start, line - 1 - start);
      word.remove_suffix(word.ends_with('\r') ? 1 : 0);
      is_last = word == heredoc.word;
    }
  }
  lexer.heredocs.clear();
  return line > lexer.at && lexer.take(Kind::kString, line - 1);
}

bool hook_make(Lexer& lexer) {
  if (lexer.peek() == '\\') {
    return is_one_of(lexer.peek(1), "#\\") && lexer.take(Kind::kString, lexer.at + 2);
  }
  if (is_one_of(lexer.peek(1), "({")) {
    return lexer.take(Kind::kString, past_brackets(lexer, lexer.at + 1, true));
  }
  return is_one_of(lexer.peek(1), "$#") && lexer.take(Kind::kString, lexer.at + 2);
}

bool line_hook_make(Lexer& lexer) {
  if (!lexer.is_at_line_start()) {
    return false;
  }

  // `hook_state` counts the `define` blocks that are open. The lines inside them are plain text.
  std::size_t start = lexer.skip(" ", lexer.at);
  const auto word_at = [&](std::size_t from) {
    return lexer.text.substr(from, lexer.word_end(from) - from);
  };
  if (is_one_of(word_at(start), {"override", "export"})) {
    start = lexer.skip(" ", lexer.word_end(start));
  }
  const bool is_in_definition = lexer.hook_state > 0;
  if (word_at(start) == "define" && lexer.is_word_byte(lexer.skip(" \t", lexer.word_end(start)))) {
    ++lexer.hook_state;
  } else if (word_at(start) == "endef" && is_in_definition) {
    --lexer.hook_state;
    return false;
  }

  // A recipe's lines belong to the shell. Only a line that is entirely a comment counts as one.
  if (lexer.peek() == '\t' && lexer.byte(lexer.skip("\t @-+", lexer.at)) == '#') {
    lexer.at = lexer.skip("\t @-+", lexer.at);
    return lexer.take_line_comment(false);
  }
  return (lexer.peek() == '\t' || is_in_definition) &&
         lexer.take(Kind::kString, joined_line_end(lexer));
}

}  // namespace flr::comments
