// Which names a file defines or declares. All are returned in the form that Source::key() gives.
#pragma once

#include <string>
#include <unordered_set>

#include "lib/comments/source.h"

namespace flr::comments {

// Returns the names of the file's functions, types, macros and constants.
std::unordered_set<std::string> defined_names(const Source& source);

// Returns the names of the file's variables and fields.
std::unordered_set<std::string> declared_names(const Source& source);

// Whether the token is where a variable or constant gets its name.
bool declares(const Source& source, std::size_t token);

// Returns the ranges of tokens that lie outside all functions.
std::vector<TokenRange> outside_functions(const Source& source);

}  // namespace flr::comments
