// Planned functions: those whose body is comments, and at most one placeholder.
#pragma once

#include <string>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

struct Plan {
  std::string path;
  std::size_t line = 0;
  std::string name;
  std::uint64_t since = 0;  // The revision that planned it; 0 until a review says.
};

// Leaves out deliberate no-ops: a comment line "no-op", or Python's @abstractmethod and @overload.
std::vector<Plan> find_plans(const Source& source, const std::string& path);

// The same as definitions, in their order.
std::vector<const Definition*> planned_functions(const Source& source);

// Those that have real code.
std::vector<const Definition*> written_functions(const Source& source);

}  // namespace flr::comments
