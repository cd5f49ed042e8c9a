#include "flr-server/accounts/sight.h"

#include <algorithm>

#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/comments/settings.h"
#include "lib/content/glob.h"
#include "lib/content/id.h"
#include "lib/content/path.h"

namespace flr::server {

const FolderFlags::value_type* deepest_entry(const FolderFlags& flags, std::string_view path) {
  for (;; path = parent_path(path)) {
    if (const auto found = flags.find(path); found != flags.end()) {
      return &*found;
    }
    if (path.empty()) {
      return nullptr;
    }
  }
}

bool is_rule_file(std::string_view path) {
  return comments::holds_settings(path) || std::ranges::count(kIgnoreFiles, base_name(path)) > 0;
}

Sight::Sight(const FolderFlags& is_shown) {
  Sha256 digest;
  // A folder sorts before all that is in it.
  for (const auto& [folder, shown] : is_shown) {
    if (const auto* above = deepest_entry(is_shown_, folder);
        above != nullptr && above->second == shown) {
      continue;
    }
    is_shown_.emplace(folder, shown);
    digest.add((shown ? '+' : '-') + folder + '\0');
    for (std::string_view path = folder; !path.empty();) {
      path = parent_path(path);
      mixed_.emplace(path);
    }
  }
  key_ = to_hex(digest.finish());
}

bool Sight::sees(std::string_view path) const {
  const std::string usual = composed(path);
  return deepest_entry(is_shown_, usual)->second ||
         (is_rule_file(usual) && mixed_.contains(parent_path(usual)));
}

bool Sight::is_mixed(std::string_view folder) const {
  return mixed_.contains(composed(folder));
}

}  // namespace flr::server
