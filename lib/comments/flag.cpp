#include "lib/comments/flag.h"

#include <algorithm>
#include <tuple>

#include "lib/comments/mentions.h"

namespace flr::comments {

std::uint64_t origin_at(std::string_view path, std::size_t line) {
  return lasting_hash(std::to_string(line), lasting_hash(path));
}

void sort_flags(std::vector<Flag>& flags) {
  std::ranges::stable_sort(flags, {}, [](const Flag& flag) {
    return std::tie(flag.path, flag.line, flag.name, flag.since);
  });
  const auto repeats = std::ranges::unique(
      flags, {}, [](const Flag& flag) { return std::tie(flag.path, flag.line, flag.name); });
  flags.erase(repeats.begin(), repeats.end());
}

}  // namespace flr::comments
