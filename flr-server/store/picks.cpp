#include "flr-server/store/picks.h"

namespace flr::server {

void record_picks(Store& store, std::uint64_t revision,
                  const std::vector<api::FileVersion>& picks) {
  for (const auto& [path, entry] : picks) {
    store.database.run("INSERT OR IGNORE INTO picks VALUES (?, ?, ?)", path, revision, entry);
  }
}

bool has_had_version(Store& store, const Ancestry& own, const Ancestry& other,
                     const api::FileVersion& version) {
  auto rows = store.database.query(
      "SELECT revision, 0 FROM touched WHERE path = ?1 UNION ALL"
      " SELECT revision, 1 FROM picks WHERE path = ?1 AND version = ?2",
      version.path, version.entry);
  while (rows.next()) {
    const std::uint64_t revision = rows.number(0);
    if (!own.contains(revision) || other.contains(revision)) {
      continue;
    }
    const bool is_pick = rows.flag(1);
    if (is_pick ||
        store.objects.lookup_file(store.history.tree(revision), version.path) == version.entry) {
      return true;
    }
  }
  return false;
}

}  // namespace flr::server
