#include "flr-server/store/past_versions.h"

#include <algorithm>

namespace flr::server {

bool has_had_version(Store& store, const Ancestry& own, const Ancestry& other,
                     const api::FileVersion& version) {
  const auto is_only_own = [&](std::uint64_t revision) {
    return own.contains(revision) && !other.contains(revision);
  };
  for (const std::uint64_t revision : store.touched.after(version.path, 0)) {
    if (is_only_own(revision) &&
        store.objects.lookup_file(store.history.tree(revision), version.path) == version.entry) {
      return true;
    }
  }
  return std::ranges::any_of(store.picks.revisions_made_from(version.path, version.entry).all(),
                             is_only_own);
}

}  // namespace flr::server
