// The reserved words of each language that the scanner knows, for syntax colours.
#pragma once

#include <string_view>
#include <unordered_set>

namespace flr::web {

// `language` is a comments::Language's name. The words are in lower case if it ignores letter case.
// A word that is special only in some places, and a common name elsewhere, is left out.
const std::unordered_set<std::string_view>& keywords_of(std::string_view language);

}  // namespace flr::web
