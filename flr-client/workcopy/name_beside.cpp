#include "flr-client/workcopy/name_beside.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/content/path.h"

namespace flr::client {

std::string name_beside(const std::string& path, std::string_view label,
                        const std::function<bool(const std::string&)>& is_taken) {
  // The extension stays last, so that the file still opens in its program.
  constexpr std::size_t kMaxExtension = 16;
  constexpr std::size_t kMaxStem = kMaxNameBytes - 40;
  const std::string_view name = base_name(path);
  std::size_t dot = name.rfind('.');
  dot = dot == 0 || dot == std::string_view::npos || name.size() - dot > kMaxExtension ? name.size()
                                                                                       : dot;
  for (int attempt = 1;; ++attempt) {
    const std::string number = attempt == 1 ? "" : fmt::format("-{}", attempt);
    std::string candidate = join_path(
        parent_path(path), fmt::format("{}.{}{}{}", name.substr(0, std::min(dot, kMaxStem)), label,
                                       number, name.substr(dot)));
    if (!is_taken(candidate)) {
      return candidate;
    }
  }
}

}  // namespace flr::client
