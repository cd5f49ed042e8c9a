// The user's versions of files, while conflict markers stand in their place. Owns the table `kept`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/content/entry.h"
#include "lib/sqlite/database.h"

namespace flr::client {

class KeptVersions {
 public:
  explicit KeptVersions(sqlite::Database& database) : database_(database) {}

  void add(const Entry& entry, std::string_view content);
  std::optional<std::string> find(const Entry& entry);
  // Drops the versions that no conflict in any slot names.
  void drop_unused();

 private:
  sqlite::Database& database_;
};

}  // namespace flr::client
