// The lineage is the working copy's revision, its first parent, that one's, and so on, and the
// copy's own later commits. After a restore it shows where the histories part. Owns the table
// `lineage`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <vector>

#include "lib/api/history_calls.h"
#include "lib/sqlite/database.h"

namespace flr::client {

class LineageTable {
 public:
  explicit LineageTable(sqlite::Database& database) : database_(database) {}

  // Newest first. It has revision 0 only if it reaches all the way back.
  std::vector<api::NumberedId> all();
  [[nodiscard]] bool contains(std::uint64_t revision);
  // Replaces all revisions that are newer than `news.joins`, and keeps only the newest kPageItems.
  void extend(const api::Lineage& news);
  void add(const api::NumberedId& revision);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::client
