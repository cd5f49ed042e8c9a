#include "flr-server/store/tables/fetches.h"

#include "lib/content/path.h"

namespace flr::server {

void Fetches::record(const std::string& user, std::string_view path, std::uint64_t revision) {
  // '0' is the byte after '/', so the range holds exactly the paths below the folder.
  database_.run(
      "DELETE FROM fetches WHERE user = ?1 AND (?2 = '' OR path > ?2 || '/' AND path < ?2 || '0')",
      user, path);
  database_.run("INSERT OR REPLACE INTO fetches(user, path, revision) VALUES (?, ?, ?)", user, path,
                revision);
}

std::optional<std::uint64_t> Fetches::find(const std::string& user, std::string_view path) {
  // A folder's record removes those below it, so the deepest one is the newest.
  for (;; path = parent_path(path)) {
    const auto revision = database_.select_one<std::uint64_t>(
        "SELECT revision FROM fetches WHERE user = ? AND path = ?", user, path);
    if (revision || path.empty()) {
      return revision;
    }
  }
}

}  // namespace flr::server
