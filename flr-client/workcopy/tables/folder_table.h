// The rows of folders that are kept although they are empty. Owns the table `folders`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <vector>

#include "flr-client/workcopy/kept_folder.h"
#include "lib/api/history_calls.h"
#include "lib/sqlite/database.h"

namespace flr::client {

class FolderTable {
 public:
  explicit FolderTable(sqlite::Database& database) : database_(database) {}

  KeptFolders all();
  void replace(const KeptFolders& folders);
  // Notes what a commit is about to send.
  void note_sent(const std::vector<api::FolderChange>& changes);
  // Call it once the commit's fate is known, and the rows of its files are current.
  void settle_sent(bool has_landed);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::client
