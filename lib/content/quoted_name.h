// Writes a file's name the way git and `patch` read it.
#pragma once

#include <string>
#include <string_view>

namespace flr {

// What to do with the bytes outside printable ASCII: keep them, or write them as \ooo in octal.
enum class NonAscii { kKeep, kEscape };

// Returns the name as a C string literal if it has a space or a byte that needs an escape, and
// otherwise as it is.
std::string c_quoted_if_needed(std::string_view name, NonAscii non_ascii);

}  // namespace flr
