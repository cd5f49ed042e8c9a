// How the terminal words errors. The server sends the same hints, for clients that know no reasons.
#pragma once

#include <string>

#include "lib/base/error.h"

namespace flr::cli {

// What to do next, in terms of commands. Empty for Reason::kNone.
std::string hint_for(const Details& details);

// The error with the hint for its reason, if it has one.
Error with_terminal_hint(const Error& error);

// The "error:", "cause:" and "hint:" lines.
std::string report(const Error& error);

}  // namespace flr::cli
