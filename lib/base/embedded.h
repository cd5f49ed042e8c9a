// Files that the build put inside the program (see conf/embed-files.sh).
#pragma once

#include <map>
#include <string_view>

namespace flr {

// Maps each file's path in the source tree to its content.
const std::map<std::string_view, std::string_view>& embedded_files();

}  // namespace flr
