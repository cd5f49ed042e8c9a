// Outlines of Go, Rust, Kotlin and Swift, where a keyword such as `fn` starts each function.

#include <algorithm>

#include "lib/base/text.h"
#include "lib/comments/outline_braces.h"

namespace flr::comments {
namespace {

class KeywordOutliner : public BraceOutliner {
 public:
  using BraceOutliner::BraceOutliner;

  std::vector<Definition> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (!code_.is_word(i)) {
        continue;
      }
      const bool is_swift_initializer =
          language_.name == "swift" && code_[i] == "init" && code_.mark(i - 1) != '.';
      if (code_[i] == language_.keyword || is_swift_initializer) {
        add_function(i);
      } else {
        add_if_type(i);
      }
    }
    return std::move(found_);
  }

 private:
  void add_function(std::size_t keyword) {
    // The name is the last word before the parameters, not counting Go's receiver or generics.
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
      add(code_.function(name, open), signature_end(code_.partner(open) + 1, is_go));
    }
  }

  // Given the token after a parameter list, returns the token that ends the signature. That is a
  // '{' if the function has a body.
  [[nodiscard]] std::size_t signature_end(std::size_t from, bool is_go) const {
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
};

}  // namespace

std::vector<Definition> outline_keyword(const TokenList& code, const Language& language) {
  return KeywordOutliner(code, language).run();
}

}  // namespace flr::comments
