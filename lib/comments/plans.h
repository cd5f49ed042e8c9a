// Finds planned functions: those whose body holds only comments, and at most one placeholder
// statement such as `pass` or `return 0`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

// The index stores these by their position, so add new ones at the end.
enum class PlanState : std::uint8_t {
  kPlanned,
  kWritten,  // It has real code.
  kEmpty,    // It has no real code, and no comment that plans any. Or it is meant to stay empty.
  kAbsent,   // The file does not define it.
};

// A function that is planned, or once was.
struct Plan {
  std::string path;
  std::size_t line = 0;
  std::string name;
  std::string full_name;  // With its class: see full_names().
  PlanState state = PlanState::kPlanned;

  // These are 0 until a Review sets them.
  std::uint64_t since = 0;       // The revision that first planned it.
  std::uint64_t origin = 0;      // A hash that identifies the plan, wherever the function goes.
  std::uint64_t parameters = 0;  // A hash of its parameters, which tells overloads apart.
  std::uint64_t content = 0;     // A hash of its comments and body, for variants under #ifdef.
};

// A function is meant to stay empty if it has a comment line "no-op", or Python's @abstractmethod
// or @overload. A type or a mere declaration is kAbsent.
PlanState state_of(const Source& source, const Definition& definition);

// Fills in the place and the names.
Plan plan_of(const Source& source, const Definition& function, const std::string& path,
             std::string full_name);

// Returns the functions whose state is kPlanned, in the order of the file.
std::vector<Plan> find_plans(const Source& source, const std::string& path);

}  // namespace flr::comments
