#include "lib/api/preview_calls.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/glob.h"

namespace flr::api {

bool Converter::takes(std::string_view path) const {
  const std::string lower = ascii_lower(path);
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return Glob(ascii_lower(pattern)).matches(lower, false);
  });
}

}  // namespace flr::api
