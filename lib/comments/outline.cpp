#include "lib/comments/outline.h"

#include <algorithm>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

std::vector<Definition> outline_by_style(const TokenList& code, const Language& language) {
  switch (language.style) {
    case Style::kTyped:
      return outline_typed(code, language);
    case Style::kKeyword:
      return outline_keyword(code, language);
    case Style::kScript:
      return outline_script(code, language);
    case Style::kShell:
      return outline_shell(code, language);
    case Style::kIndented:
      return outline_indented(code, language);
    default:
      return outline_blocks(code, language);
  }
}

// Turns the statement that starts at token `first` into a docstring, if it is nothing but a string.
void take_docstring(const TokenList& code, std::size_t first, Lexed& lexed) {
  const bool has_prefix = is_one_of(code[first], {"r", "R", "u", "U"}) && code.touches_next(first);
  const std::size_t string = first + (has_prefix ? 1 : 0);
  if (code.kind(string) != Kind::kString ||
      (!code.starts_line(string + 1) && code.mark(string + 1) != ';')) {
    return;
  }
  const std::string_view spelling = code[string];
  const std::size_t quotes = spelling.size() >= 6 && spelling[1] == spelling[0] ? 3 : 1;
  const Token token = lexed.tokens[string];
  const auto text_begin = static_cast<std::uint32_t>(token.begin + quotes);
  const auto end = static_cast<std::uint32_t>(token.end());
  lexed.comments.push_back({lexed.tokens[first].begin, text_begin,
                            std::max(text_begin, static_cast<std::uint32_t>(end - quotes)), end});
  lexed.tokens[first].kind = Kind::kDocstring;
  lexed.tokens[string].kind = Kind::kDocstring;
}

}  // namespace

TokenList::TokenList(std::string_view text, const std::vector<Token>& tokens)
    : text_(text), tokens_(tokens), distances_(tokens.size()) {
  std::vector<std::uint32_t> open;
  for (std::uint32_t i = 0; i < tokens.size(); ++i) {
    const char bracket = mark(i);
    if (bracket == '(' || bracket == '[' || bracket == '{') {
      open.push_back(i);
    } else if (bracket == ')' || bracket == ']' || bracket == '}') {
      // A closing brace also ends any other bracket that was left open inside it.
      while (bracket == '}' && !open.empty() && mark(open.back()) != '{') {
        open.pop_back();
      }
      if (!open.empty() && (bracket == '}' || mark(open.back()) != '{')) {
        distances_[open.back()] = i - open.back();
        open.pop_back();
      }
    }
  }
}

Definition TokenList::function(std::size_t name, std::size_t open) const {
  Definition definition{.name = (*this)[name], .name_token = name, .header_end = name + 1};
  if (mark(open) == '(' && partner(open) > open) {
    definition.parameters = {open + 1, partner(open)};
    definition.header_end = partner(open) + 1;
  }
  return definition;
}

Definition TokenList::type(std::size_t name) const {
  return {.name = (*this)[name], .is_type = true, .name_token = name, .header_end = name + 1};
}

void TokenList::set_body(Definition& definition, std::size_t open, std::size_t close) const {
  definition.has_body = true;
  definition.header_end = std::max(definition.header_end, open);
  definition.body = {open + 1, std::max(open + 1, close)};
  definition.body_begin = end_offset(open);
  definition.body_end = std::max(definition.body_begin, offset(close));
}

std::vector<Definition> outline(std::string_view text, const Language& language, Lexed& lexed) {
  if (language.style == Style::kNone) {
    return {};
  }
  const TokenList code(text, lexed.tokens);
  std::vector<Definition> definitions = outline_by_style(code, language);
  std::ranges::stable_sort(definitions, {}, &Definition::name_token);
  if (language.has_docstrings) {
    take_docstring(code, 0, lexed);
    for (const Definition& definition : definitions) {
      if (definition.body.begin < definition.body.end) {
        take_docstring(code, definition.body.begin, lexed);
      }
    }
    std::ranges::sort(lexed.comments, {}, &CommentSpan::begin);
  }
  return definitions;
}

}  // namespace flr::comments
