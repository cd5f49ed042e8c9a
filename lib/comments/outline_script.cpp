// Outlines of JavaScript and TypeScript: declared functions, methods, and the unnamed functions and
// arrow functions that are assigned to a name.

#include <algorithm>

#include "lib/base/text.h"
#include "lib/comments/outline_braces.h"

namespace flr::comments {
namespace {

class ScriptOutliner : public BraceOutliner {
 public:
  using BraceOutliner::BraceOutliner;

  std::vector<Definition> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_.is_word(i)) {
        add_if_type(i);
      } else if (code_.mark(i) == '(' && code_.partner(i) != i) {
        add_if_function(i);
      } else if (is_arrow(i) && code_.is_word(i - 1)) {
        // An arrow function whose only parameter has no brackets.
        add_assigned(i - 1, {.parameters = {i - 1, i}, .header_end = i}, i + 2);
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_arrow(std::size_t i) const {
    return code_.mark(i) == '=' && code_.mark(i + 1) == '>';
  }

  // Returns the token after the TypeScript result type at `from`, or `from` if there is none.
  [[nodiscard]] std::size_t past_result_type(std::size_t from) const {
    std::size_t i = from;
    for (; code_.mark(from) == ':' && i < std::min(from + kMaxHeaderTokens, code_.size());
         i = code_.partner(i) + 1) {
      const char mark = code_.mark(i);
      const bool continues = is_one_of(code_.mark(i - 1), ":|&<,");
      if (is_one_of(mark, ";=)}") ||
          (!continues && (mark == '{' || (i > from && code_.starts_line(i) && code_.is_word(i))))) {
        break;
      }
    }
    return i;
  }

  // Records the unnamed function that starts at token `first`, under the name of the variable or
  // key that it is assigned to. Does nothing if there is none.
  void add_assigned(std::size_t first, Definition definition, std::size_t brace) {
    constexpr std::size_t kMaxTypeTokens = 16;
    const std::size_t sign = first - (code_[first - 1] == "async" ? 2 : 1);
    std::size_t name = sign - 1;

    // In `const name: Type = ...`, the name stands before the type.
    for (std::size_t back = 3;
         code_.mark(sign) == '=' && back < kMaxTypeTokens && code_.mark(sign - back + 2) != ';';
         ++back) {
      if (is_one_of(code_[sign - back], {"const", "let", "var"}) &&
          code_.mark(sign - back + 2) == ':') {
        name = sign - back + 1;
        break;
      }
    }
    const bool is_key = code_.mark(sign) == ':' && is_one_of(code_.mark(name - 1), "{,");
    if (code_.is_word(name) && (code_.mark(sign) == '=' || is_key)) {
      definition.name = code_[name];
      definition.name_token = name;
      add(definition, brace);
    }
  }

  // Records a function, if the '(' at `open` starts its parameters.
  void add_if_function(std::size_t open) {
    const std::size_t end = past_result_type(code_.partner(open) + 1);
    const std::size_t name = before_generics(open - 1);
    if (is_arrow(end)) {
      add_assigned(name + 1, code_.function(open, open), end + 2);
      return;
    }
    const std::size_t keyword = name - (code_.mark(name) == '*' ? 1 : 0);
    if (code_[keyword] == "function") {
      add_assigned(keyword, code_.function(open, open), end);
      return;
    }

    // What remains is a named function or a method. TypeScript may declare one without a body.
    const bool is_signature = !is_in_function(open) && end > code_.partner(open) + 1;
    if (!code_.is_word(name) || (code_.mark(end) != '{' && !is_signature) ||
        is_statement_word(code_[name])) {
      return;
    }
    const bool starts_member =
        code_.is_word(name - 1) ? !is_one_of(code_[name - 1], {"case", "extends", "new", "return"})
                                : name == 0 || is_one_of(code_.mark(name - 1), "{};,*#)") ||
                                      (code_.starts_line(name) && code_.mark(name - 1) != '?');
    if (starts_member) {
      add(code_.function(name, open), end);
    }
  }
};

}  // namespace

std::vector<Definition> outline_script(const TokenList& code, const Language& language) {
  return ScriptOutliner(code, language).run();
}

}  // namespace flr::comments
