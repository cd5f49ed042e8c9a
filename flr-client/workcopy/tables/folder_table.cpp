#include "flr-client/workcopy/tables/folder_table.h"

#include "lib/sqlite/rows.h"

namespace flr::client {

KeptFolders FolderTable::all() {
  KeptFolders folders;
  for (auto [path, base, present] :
       database_.select<std::string, bool, bool>("SELECT path, base, present FROM folders")) {
    folders.emplace(std::move(path), KeptFolder{base, present});
  }
  return folders;
}

void FolderTable::replace(const KeptFolders& folders) {
  database_.run("DELETE FROM folders");
  for (const auto& [path, row] : folders) {
    database_.run("INSERT INTO folders(path, base, present) VALUES (?, ?, ?)", path, row.base,
                  row.present);
  }
}

void FolderTable::note_sent(const std::vector<api::FolderChange>& changes) {
  for (const auto& [path, is_added] : changes) {
    database_.run("UPDATE folders SET sent = ? WHERE path = ?", is_added, path);
  }
}

void FolderTable::settle_sent(bool has_landed) {
  database_.run(
      "UPDATE folders SET base = iif(?1, sent, base), present = iif(?1, sent, present), sent = NULL"
      " WHERE sent NOT NULL",
      has_landed);
  // A folder in which something is committed is no longer an empty one. '0' is the byte after '/'.
  database_.run(
      "UPDATE folders SET base = 0, present = 0 WHERE ? AND base AND present AND ("
      " EXISTS (SELECT 1 FROM files f WHERE slot = 0 AND f.path > folders.path || '/'"
      "  AND f.path < folders.path || '0' AND f.base NOT NULL AND f.present)"
      " OR EXISTS (SELECT 1 FROM folders f WHERE f.path > folders.path || '/'"
      "  AND f.path < folders.path || '0' AND f.base))",
      has_landed);
}

}  // namespace flr::client
