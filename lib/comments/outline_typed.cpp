// Outlines of C, C++, C#, Java and the shader languages, where a function starts with its result
// type. No keyword marks a function, so each '(' is examined.

#include <algorithm>
#include <optional>

#include "lib/base/text.h"
#include "lib/comments/outline_braces.h"

namespace flr::comments {
namespace {

// Whether it is a keyword that a '(' may follow in or near a signature, without naming a function.
bool is_specifier(std::string_view word) {
  return is_one_of(word, {"noexcept", "throw", "decltype", "requires", "__attribute__",
                          "__declspec", "alignas", "sizeof", "static_assert", "constexpr", "new",
                          "void", "int", "using", "fixed", "synchronized", "try", "when"});
}

class TypedOutliner : public BraceOutliner {
 public:
  using BraceOutliner::BraceOutliner;

  std::vector<Definition> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_.is_word(i)) {
        add_if_type(i);
      } else if (code_.mark(i) == '(' && code_.partner(i) != i) {
        i = add_if_function(i);
      }
    }
    return std::move(found_);
  }

 private:
  // Given the token after a parameter list, returns the '{', ';' or '=' that ends the signature.
  // Returns nullopt if what follows shows that this is not a signature.
  [[nodiscard]] std::optional<std::size_t> signature_end(std::size_t from,
                                                         bool name_is_macro) const {
    bool in_initializers = false;
    for (std::size_t i = from; i < std::min(from + 4 * kMaxHeaderTokens, code_.size());
         i = code_.partner(i) + 1) {
      const char mark = code_.mark(i);
      // Among a constructor's initializers, the brace in `size_{0}` does not open the body.
      const bool follows_member =
          in_initializers && (code_.is_word(i - 1) || code_.mark(i - 1) == '>');
      if (mark == ';' || mark == '=' ||
          (mark == '{' && !(follows_member && is_one_of(code_.mark(code_.partner(i) + 1), ",{")))) {
        return i;
      }
      const bool is_call = mark == '(' && !in_initializers && !is_specifier(code_[i - 1]) &&
                           (name_is_macro || !is_macro_name(code_[i - 1]));
      const bool is_stray = i == from && mark != '\0' && !is_one_of(mark, ":&-[");
      if (is_call || is_stray || mark == ')' || mark == '}' ||
          is_one_of(code_[i], {"namespace", "struct", "enum", "public", "private", "protected",
                               "typedef", "template"}) ||
          (code_[i] == "class" && !in_initializers)) {
        return std::nullopt;
      }
      in_initializers |= mark == ':' && code_.mark(i + 1) != ':' && code_.mark(i - 1) != ':';
    }
    return std::nullopt;
  }

  // Records a function, if the '(' at `open` starts its parameters. Returns the last token that
  // needs no further look.
  std::size_t add_if_function(std::size_t open) {
    // Find the name, which for an operator is several tokens.
    constexpr std::size_t kMaxOperatorTokens = 3;
    std::size_t name = before_generics(open - 1);
    for (std::size_t back = 1; back <= kMaxOperatorTokens + 1 && !code_.is_word(name); ++back) {
      name = code_[open - back] == "operator" ? open - back : name;
    }
    const bool is_operator = code_[name] == "operator";
    const char before = code_.mark(name - 1);
    if (!code_.is_word(name) || is_one_of(before, ".=(,@!+-|?[") ||
        (is_operator && name + 1 == open)) {
      return open;
    }

    // Inside a body, only the methods of a local class count. They have a type before their name.
    const bool is_nested = is_in_function(open);
    if (is_nested && !code_.is_word(name - 1) && !is_one_of(before, ">]")) {
      return open;
    }
    const auto end = signature_end(code_.partner(open) + 1, is_macro_name(code_[name]));
    if (!end || (is_nested && (code_.mark(*end) != '{' || code_.mark(name - 2) == '-')) ||
        is_statement_word(code_[name]) || (is_specifier(code_[name]) && !is_operator) ||
        (code_[name] == "lock" && is_nested) ||
        is_one_of(code_[name - 1],
                  {"new", "return", "else", "class", "struct", "record", "case"})) {
      return open;
    }
    Definition definition = code_.function(name, open);
    if (is_operator) {
      definition.name =
          code_.text().substr(code_.offset(name), code_.end_offset(open - 1) - code_.offset(name));
    }
    add(definition, *end);
    return *end;
  }
};

}  // namespace

std::vector<Definition> outline_typed(const TokenList& code, const Language& language) {
  return TypedOutliner(code, language).run();
}

}  // namespace flr::comments
