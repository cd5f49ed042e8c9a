// How the terminal words errors. The server sends the same hints, for clients that know no reasons.
#pragma once

#include <string>

#include "lib/base/error.h"

namespace flr::cli {

// A path as one word of a command that people paste. It cannot be taken for an option.
std::string path_argument(const std::string& path);

// What to do next, in terms of commands. Empty for Reason::kNone. Paths are shown as they are
// given.
std::string hint_for(const Details& details);

// The error with the hint for its reason, if it has one.
Error with_terminal_hint(const Error& error);

// The "error:", "cause:" and "hint:" lines.
std::string report(const Error& error);

}  // namespace flr::cli
