// Finds planned functions: those whose body holds only comments, and at most one placeholder
// statement such as `pass` or `return 0`.
#pragma once

#include <string>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

struct Plan {
  std::string path;
  std::size_t line = 0;
  std::string name;
  std::uint64_t since = 0;  // The revision that planned it. It is 0 until a Review sets it.
};

// Skips the functions that are empty on purpose: those with a comment line "no-op", and those with
// Python's @abstractmethod or @overload.
std::vector<Plan> find_plans(const Source& source, const std::string& path);

// Like find_plans(), but returns the definitions, in the order of the file.
std::vector<const Definition*> planned_functions(const Source& source);

// Returns the functions that have real code.
std::vector<const Definition*> written_functions(const Source& source);

}  // namespace flr::comments
