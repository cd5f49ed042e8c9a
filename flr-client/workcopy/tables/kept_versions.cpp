#include "flr-client/workcopy/tables/kept_versions.h"

#include "lib/sqlite/rows.h"

namespace flr::client {

void KeptVersions::add(const Entry& entry, std::string_view content) {
  database_.run("INSERT OR IGNORE INTO kept(entry, content) VALUES (?, ?)", entry,
                sqlite::Blob{content});
}

std::optional<std::string> KeptVersions::find(const Entry& entry) {
  return database_.text("SELECT content FROM kept WHERE entry = ?", entry);
}

void KeptVersions::drop_unused() {
  database_.run(
      "DELETE FROM kept"
      " WHERE entry NOT IN (SELECT mine FROM files WHERE conflict AND mine NOT NULL)");
}

}  // namespace flr::client
