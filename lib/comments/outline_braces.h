// What the outlines of the languages with bodies in braces have in common. Each style of writing
// functions has a subclass, in a file of its own.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "lib/comments/outline.h"

namespace flr::comments {

// How far a search for the rest of a header goes. This limit keeps the total time linear.
inline constexpr std::size_t kMaxHeaderTokens = 200;

// Whether the name has no lower-case letter, as is usual for macros.
bool is_macro_name(std::string_view name);

// Whether it is a keyword such as `if`, which a '(' follows although it names no function.
bool is_statement_word(std::string_view word);

// Arguments and results of type std::size_t are indexes of tokens.
class BraceOutliner {
 public:
  // Both arguments must outlive this object.
  BraceOutliner(const TokenList& code, const Language& language)
      : code_(code), language_(language) {}

 protected:
  // Records a definition whose signature ends at token `brace`. If that is a '{', it opens the
  // body.
  void add(Definition definition, std::size_t brace);

  // Records a type, if token `keyword` is a word such as `class` that starts a definition.
  void add_if_type(std::size_t keyword);

  // If token `i` ends a "<...>", returns the token before that. Otherwise returns `i`.
  [[nodiscard]] std::size_t before_generics(std::size_t i) const;

  // Whether the token lies before the end of a function that has been recorded.
  [[nodiscard]] bool is_in_function(std::size_t i) const { return i < function_end_; }

  const TokenList& code_;
  const Language& language_;
  std::vector<Definition> found_;

 private:
  [[nodiscard]] bool is_type_keyword(std::string_view word) const;

  std::size_t function_end_ = 0;
};

}  // namespace flr::comments
