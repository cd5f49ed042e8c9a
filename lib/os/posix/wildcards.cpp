#include "lib/os/wildcards.h"

#include <fnmatch.h>

namespace flr {

bool matches_wildcards(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace flr
