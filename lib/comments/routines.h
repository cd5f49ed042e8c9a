// Finds the function, constructor or macro that a comment is about, and reads its parameters.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

// Anything that has parameters. The ranges are indexes into `code`.
struct Routine {
  const TokenList* code;
  std::string_view name;
  TokenRange parameters;
  TokenRange body;
  bool is_documented;  // The comment is its documentation, and not a comment inside it.
};

// Returns the routine that the comment documents, or else the one that it is inside. A class's
// comment documents its constructor. If the comment `has_tags` such as @param, it is known to
// document something, so a blank line or an unusual declaration may follow it.
std::optional<Routine> routine_of(const Source& source, const Comment& comment, bool has_tags);

struct ParameterList {
  std::vector<std::string_view> names;  // They point into the source's text.
  std::size_t count = 0;                // How many items the list has.
  // The items that take values without naming each: *rest, ...rest, **options, and patterns.
  std::size_t catch_alls = 0;
  std::string_view keywords;  // The name of **options, if there is one.
};

ParameterList parameters_of(const Routine& routine, const Source& source);

}  // namespace flr::comments
