// Which names a file defines, and which belong to one of its functions alone.
#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "lib/comments/mentions.h"

namespace flr::comments {

// The first two questions are for a mention in a comment that describes a function.
class Scopes {
 public:
  explicit Scopes(const Source& source) : source_(source) {}

  // Whether it names a parameter of the function or, unless it documents one, a variable.
  bool names_local(const Mention& mention);
  // Whether nothing that the function has or sees goes by that name.
  bool lacks(const Mention& mention);

  // For any mention: whether the code that its comment describes has the name.
  bool is_near(const Mention& mention);

 private:
  struct Names {
    Source::Words parameters;
    Source::Words all;
    std::unordered_set<std::string> variables;
    bool takes_any_names = false;  // As with **kwargs.
  };

  const Names& names_of(const Definition& function);
  const Source::Words& shared_names();

  const Source& source_;
  std::map<const Definition*, Names> by_function_;
  std::size_t tokens_read_ = 0;
  std::optional<Source::Words> shared_names_;
};

// The names of its functions, types, macros and constants, as Source::key() gives them.
std::unordered_set<std::string> defined_names(const Source& source);

// The same for its variables and fields.
std::unordered_set<std::string> declared_names(const Source& source);

}  // namespace flr::comments
