#include "lib/comments/outline_braces.h"

#include <algorithm>
#include <cctype>

#include "lib/base/text.h"

namespace flr::comments {

bool is_macro_name(std::string_view name) {
  return std::ranges::none_of(name, [](unsigned char byte) { return std::islower(byte) != 0; });
}

bool is_statement_word(std::string_view word) {
  return is_one_of(word, {"if", "for", "while", "switch", "catch", "return", "foreach", "function",
                          "with", "await"});
}

bool BraceOutliner::is_type_keyword(std::string_view word) const {
  return is_one_of(word, {"class", "struct", "enum", "union", "interface"}) ||
         (language_.style != Style::kTyped &&
          is_one_of(word, {"trait", "protocol", "object", "type"}));
}

void BraceOutliner::add(Definition definition, std::size_t brace) {
  if (code_.mark(brace) == '{' && code_.partner(brace) > brace) {
    code_.set_body(definition, brace, code_.partner(brace));
    function_end_ =
        definition.is_type ? function_end_ : std::max(function_end_, definition.body.end);
  } else {
    definition.header_end = std::max(definition.header_end, brace);
  }
  found_.push_back(definition);
}

std::size_t BraceOutliner::before_generics(std::size_t i) const {
  constexpr std::size_t kMaxLookBack = 40;
  int depth = 0;
  for (std::size_t back = 0; code_.mark(i) == '>' && back < std::min(i, kMaxLookBack); ++back) {
    const char mark = code_.mark(i - back);
    depth += int{mark == '>'} - int{mark == '<'};
    if (depth == 0 || mark == ';') {
      return depth == 0 ? i - back - 1 : i;
    }
  }
  return i;
}

void BraceOutliner::add_if_type(std::size_t keyword) {
  if (!code_.is_word(keyword + 1) || !is_type_keyword(code_[keyword])) {
    return;
  }
  const bool is_typed = language_.style == Style::kTyped;

  // A macro may stand before the name, as in `class EXPORT Widget`.
  const bool has_macro = is_typed && code_.is_word(keyword + 2) &&
                         is_macro_name(code_[keyword + 1]) &&
                         !is_one_of(code_[keyword + 2], {"final", "extends", "implements"});
  const std::size_t name = keyword + (has_macro ? 2 : 1);

  // Skip the first word of `enum class`, and a keyword inside a list, as in `template <class T>`.
  if (is_type_keyword(code_[name]) || is_one_of(code_.mark(keyword - 1), "<,(.")) {
    return;
  }

  // Look for the body. Without one, C and its relatives only use or declare the type, whereas the
  // other languages still define it.
  for (std::size_t i = name + 1; i < name + kMaxHeaderTokens; i = code_.partner(i) + 1) {
    const char mark = code_.mark(i);
    if (mark == '{') {
      add(code_.type(name), i);
      return;
    }
    const bool is_use =
        is_typed && i <= name + 2 && (is_one_of(mark, "*&") || (mark == '(' && i > name + 1));
    if (is_use || is_one_of(mark, ";=)}") ||
        (!is_typed && code_.starts_line(i) && code_.is_word(i))) {
      if (!is_typed) {
        add(code_.type(name), name);
      }
      return;
    }
  }
}

}  // namespace flr::comments
