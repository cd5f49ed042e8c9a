// Which names a file defines, and which belong to one of its functions alone.
#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "lib/comments/mentions.h"

namespace flr::comments {

// Answers questions about what a mention in one file may refer to. `source` must outlive it.
// names_local() and lacks() need a mention whose comment belongs to a function.
class Scopes {
 public:
  explicit Scopes(const Source& source) : source_(source) {}

  // Whether the mention names a parameter of its function. One that is written like code may also
  // name a variable of that function.
  bool names_local(const Mention& mention);
  // Whether the name is neither in the function, nor anywhere in the file that the function can
  // see.
  bool lacks(const Mention& mention);

  // Whether the code that the mention's comment describes contains the name.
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

// Returns the names of the file's functions, types, macros and constants, in the form that
// Source::key() gives.
std::unordered_set<std::string> defined_names(const Source& source);

// Like defined_names(), for the file's variables and fields.
std::unordered_set<std::string> declared_names(const Source& source);

}  // namespace flr::comments
