// Matches a single name against a shell's wildcards.
#pragma once

#include <string>

namespace flr {

// The pattern may have '*', '?', classes such as [a-z], and backslash escapes. The rules are those
// of POSIX's fnmatch() without flags, and must be the same on every system.
bool matches_wildcards(const std::string& pattern, const std::string& name);

}  // namespace flr
