// Outlines of the languages that put bodies in braces.
#include <algorithm>
#include <cctype>
#include <optional>

#include "lib/base/text.h"
#include "lib/comments/outline.h"

namespace flr::comments {
namespace {

// How far a search for the rest of a header goes. This is what keeps the whole linear.
constexpr std::size_t kMaxHeaderTokens = 200;

bool is_macro_name(std::string_view name) {
  return std::ranges::none_of(name, [](unsigned char byte) { return std::islower(byte) != 0; });
}

// Words that a bracket follows, although they name no function.
bool is_statement_word(std::string_view word) {
  return is_one_of(word, {"if", "for", "while", "switch", "catch", "return", "foreach", "function",
                          "with", "await"});
}

bool is_specifier(std::string_view word) {
  return is_one_of(word, {"noexcept", "throw", "decltype", "requires", "__attribute__",
                          "__declspec", "alignas", "sizeof", "static_assert", "constexpr", "new",
                          "void", "int", "using", "fixed", "synchronized", "try", "when"});
}

class BraceOutliner {
 public:
  BraceOutliner(const TokenList& code, const Language& language)
      : code_(code), language_(language) {}

  std::vector<Definition> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_.is_word(i)) {
        i = at_word(i);
      } else if (code_.mark(i) == '(' && language_.style != Style::kKeyword) {
        i = at_bracket(i);
      } else if (code_.mark(i) == '=' && code_.mark(i + 1) == '>' &&
                 language_.style == Style::kScript && code_.is_word(i - 1)) {
        add_assigned(i - 1, {.parameters = {i - 1, i}, .header_end = i}, i + 2);
      }
    }
    return std::move(found_);
  }

 private:
  // These two return the last token that needs no further look.
  std::size_t at_word(std::size_t i) {
    const std::string_view word = code_[i];
    if (language_.style == Style::kShell) {
      if (word == "function" && code_.is_word(i + 1)) {
        add_shell_function(shell_name_end(i + 1));
      }
    } else if (word == language_.keyword ||
               (language_.name == "swift" && word == "init" && code_.mark(i - 1) != '.')) {
      add_keyword_function(i);
    } else if (code_.is_word(i + 1) && names_type(word)) {
      add_type(i);
    }
    return i;
  }

  std::size_t at_bracket(std::size_t open) {
    if (code_.partner(open) == open) {
      return open;
    }
    if (language_.style == Style::kTyped) {
      return add_typed_function(open);
    }
    if (language_.style == Style::kScript) {
      add_script_function(open);
    } else if (code_.partner(open) == open + 1 && code_.is_word(open - 1)) {
      add_shell_function(open);
    }
    return open;
  }

  [[nodiscard]] bool names_type(std::string_view word) const {
    return is_one_of(word, {"class", "struct", "enum", "union", "interface"}) ||
           (language_.style != Style::kTyped &&
            is_one_of(word, {"trait", "protocol", "object", "type"}));
  }

  void add(Definition definition, std::size_t brace) {
    if (code_.mark(brace) == '{' && code_.partner(brace) > brace) {
      code_.set_body(definition, brace, code_.partner(brace));
      function_end_ =
          definition.is_type ? function_end_ : std::max(function_end_, definition.body.end);
    } else {
      definition.header_end = std::max(definition.header_end, brace);
    }
    found_.push_back(definition);
  }

  // The token before "<...>" that ends at `i`, or `i` itself.
  [[nodiscard]] std::size_t before_generics(std::size_t i) const {
    constexpr std::size_t kMaxLookedAt = 40;
    int depth = 0;
    for (std::size_t back = 0; code_.mark(i) == '>' && back < std::min(i, kMaxLookedAt); ++back) {
      const char mark = code_.mark(i - back);
      depth += int{mark == '>'} - int{mark == '<'};
      if (depth == 0 || mark == ';') {
        return depth == 0 ? i - back - 1 : i;
      }
    }
    return i;
  }

  void add_type(std::size_t keyword) {
    std::size_t name = keyword + 1;
    name += code_.is_word(name + 1) && language_.style == Style::kTyped &&
                    is_macro_name(code_[name]) &&
                    !is_one_of(code_[name + 1], {"final", "extends", "implements"})
                ? 1
                : 0;
    if (names_type(code_[name]) || is_one_of(code_.mark(keyword - 1), "<,(.")) {
      return;
    }
    const bool is_typed = language_.style == Style::kTyped;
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

  void add_keyword_function(std::size_t keyword) {
    // The name is the last word before the parameters: past Go's receiver, and outside of generics.
    const bool is_go = language_.name == "go";
    const bool has_receiver = is_go && code_.mark(keyword + 1) == '(' && code_.starts_line(keyword);
    std::size_t name = keyword;
    std::size_t open = has_receiver ? code_.partner(keyword + 1) + 1 : keyword + 1;
    for (int depth = 0; depth > 0 || code_.mark(open) != '('; open = code_.partner(open) + 1) {
      const char mark = code_.mark(open);
      if (open > keyword + kMaxHeaderTokens || is_one_of(mark, "{};")) {
        return;
      }
      depth += int{mark == '<' && code_.is_word(open + 1)} -
               int{mark == '>' && code_.mark(open - 1) != '-' && depth > 0};
      depth += int{mark == '<' && code_.mark(open + 1) == '\''};
      name = depth == 0 && mark != '>' && mark != '[' ? open : name;
    }
    if (code_[name] != language_.keyword) {
      add(code_.function(name, open), keyword_body(code_.partner(open) + 1, is_go));
    }
  }

  // Where the signature ends: at its brace, if it has a body.
  [[nodiscard]] std::size_t keyword_body(std::size_t from, bool is_go) const {
    std::size_t i = from;
    for (; i < std::min(from + kMaxHeaderTokens, code_.size()); i = code_.partner(i) + 1) {
      const char mark = code_.mark(i);
      const bool opens_body = mark == '{' && !is_one_of(code_[i - 1], {"interface", "struct"});
      const bool goes_on =
          language_.name == "rust" ||
          (!is_go && (is_one_of(mark, "-:") || is_one_of(code_[i], {"where", "throws", "async"})));
      if (opens_body || mark == ';' || mark == '}' || (mark == '=' && language_.name == "kotlin") ||
          (code_.starts_line(i) && !goes_on)) {
        break;
      }
    }
    return i;
  }

  // Where the signature ends, at a brace or a semicolon. Nothing if this is no signature.
  [[nodiscard]] std::optional<std::size_t> typed_body(std::size_t from, bool name_is_macro) const {
    bool in_initializers = false;
    for (std::size_t i = from; i < std::min(from + 4 * kMaxHeaderTokens, code_.size());
         i = code_.partner(i) + 1) {
      const char mark = code_.mark(i);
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

  std::size_t add_typed_function(std::size_t open) {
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

    // Inside a body only a local class's methods count, which have a type before their name.
    const bool is_nested = open < function_end_;
    if (is_nested && !code_.is_word(name - 1) && !is_one_of(before, ">]")) {
      return open;
    }
    const auto end = typed_body(code_.partner(open) + 1, is_macro_name(code_[name]));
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

  // Past a TypeScript result type, if one starts at `from`.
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

  // A function without a name of its own, which starts at `first`, takes that of its variable.
  void add_assigned(std::size_t first, Definition definition, std::size_t brace) {
    constexpr std::size_t kMaxTypeTokens = 16;
    const std::size_t sign = first - (code_[first - 1] == "async" ? 2 : 1);
    std::size_t name = sign - 1;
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

  void add_script_function(std::size_t open) {
    const std::size_t end = past_result_type(code_.partner(open) + 1);
    const std::size_t name = before_generics(open - 1);
    if (code_.mark(end) == '=' && code_.mark(end + 1) == '>') {
      add_assigned(name + 1, code_.function(open, open), end + 2);
      return;
    }
    const std::size_t keyword = name - (code_.mark(name) == '*' ? 1 : 0);
    if (code_[keyword] == "function") {
      add_assigned(keyword, code_.function(open, open), end);
      return;
    }
    const bool is_signature = open >= function_end_ && end > code_.partner(open) + 1;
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

  // A shell function's name may hold dashes and colons, so it is all the tokens that touch.
  [[nodiscard]] std::size_t shell_name_end(std::size_t i) const {
    const std::size_t last = std::min(i + kMaxHeaderTokens, code_.size());
    while (i < last && code_.touches_next(i) && !is_one_of(code_.mark(i + 1), "({")) {
      ++i;
    }
    return code_.mark(i + 1) == '(' ? code_.size() : i + 1;
  }

  void add_shell_function(std::size_t name_end) {
    const std::size_t brace = name_end + (code_.mark(name_end) == '(' ? 2 : 0);
    if (code_.mark(brace) != '{') {
      return;
    }
    std::size_t name = name_end - 1;
    while (name > 0 && name + kMaxHeaderTokens > name_end && code_.touches_next(name - 1) &&
           code_.mark(name - 1) != ';') {
      --name;
    }
    Definition definition = code_.function(name, name_end);
    definition.name = code_.text().substr(code_.offset(name),
                                          code_.end_offset(name_end - 1) - code_.offset(name));
    add(definition, brace);
  }

  const TokenList& code_;
  const Language& language_;
  std::vector<Definition> found_;
  std::size_t function_end_ = 0;  // Of the outermost body so far.
};

}  // namespace

std::vector<Definition> outline_braces(const TokenList& code, const Language& language) {
  return BraceOutliner(code, language).run();
}

}  // namespace flr::comments
