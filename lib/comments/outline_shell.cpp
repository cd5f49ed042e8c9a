// Outlines of shell scripts, where a function is `name() { }` or `function name { }`.

#include <algorithm>

#include "lib/base/text.h"
#include "lib/comments/outline_braces.h"

namespace flr::comments {
namespace {

class ShellOutliner : public BraceOutliner {
 public:
  using BraceOutliner::BraceOutliner;

  std::vector<Definition> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_.is_word(i) && code_[i] == "function" && code_.is_word(i + 1)) {
        add_function(past_name(i + 1));
      } else if (code_.mark(i) == '(' && code_.partner(i) == i + 1 && code_.is_word(i - 1)) {
        add_function(i);
      }
    }
    return std::move(found_);
  }

 private:
  // Returns the token after the name that starts at `i`. A name may hold dashes and colons, so it
  // is all the tokens that touch. If a '(' follows, run() will find the function there, so this
  // returns the end of the code.
  [[nodiscard]] std::size_t past_name(std::size_t i) const {
    const std::size_t last = std::min(i + kMaxHeaderTokens, code_.size());
    while (i < last && code_.touches_next(i) && !is_one_of(code_.mark(i + 1), "({")) {
      ++i;
    }
    return code_.mark(i + 1) == '(' ? code_.size() : i + 1;
  }

  // Records the function whose name ends just before token `name_end`, if a body follows.
  void add_function(std::size_t name_end) {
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
};

}  // namespace

std::vector<Definition> outline_shell(const TokenList& code, const Language& language) {
  return ShellOutliner(code, language).run();
}

}  // namespace flr::comments
