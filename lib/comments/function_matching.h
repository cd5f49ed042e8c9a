// Works out which functions after a change are the same functions as before it, although they may
// have been edited, renamed or moved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lib/comments/plans.h"

namespace flr::comments {

// What is kept of a function to recognize it by, once its file's text has been dropped.
struct FunctionTraits {
  Plan plan;  // Its place, names and state, whether or not it was ever planned.
  std::vector<std::size_t> lines;  // Sorted hashes of its first comment lines and code lines.
};

// Describes each function of the file that is more than a declaration, in the order of the file.
std::vector<FunctionTraits> traits_of_functions(const Source& source, const std::string& path);

// For each function in `before`, the index of the same one in `after`, if any. No index comes
// twice.
using FunctionMatches = std::vector<std::optional<std::size_t>>;

// Pairs the functions of two versions of one file by their full names. Overloads are told apart by
// their parameters and content.
FunctionMatches match_by_name(std::span<const FunctionTraits> before,
                              std::span<const FunctionTraits> after);

// Pairs functions that match_by_name() left over, in any files. Each in `before` must have the path
// that its file has now. One that was moved must keep its name or its content. One that was renamed
// and edited must stay in its file, and keep at least half of its lines.
FunctionMatches match_moved_or_renamed(std::span<const FunctionTraits> before,
                                       std::span<const FunctionTraits> after);

}  // namespace flr::comments
