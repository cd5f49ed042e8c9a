// The names of a file's functions and types, together with the types that they belong to.
#pragma once

#include <string>
#include <vector>

#include "lib/comments/source.h"

namespace flr::comments {

// Returns a name for each of `source.definitions`, such as "Motor::run" in C++ and Rust, and
// "Motor.run" elsewhere. Only the three innermost owners count, and very long names are shortened.
std::vector<std::string> full_names(const Source& source);

}  // namespace flr::comments
