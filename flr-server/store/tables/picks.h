// File versions that were cherry-picked from another branch and then edited before the commit. No
// tree of the committing branch has such a version, so it is recorded here. Owns the table `picks`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lib/content/entry.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class Picks {
 public:
  explicit Picks(sqlite::Database& database) : database_(database) {}

  // Records that the file at `path` in `revision` was made from `version`.
  void add(std::uint64_t revision, std::string_view path, const Entry& version);

  // The revisions, on any branch, whose file at `path` was made from `version`.
  sqlite::TypedRows<std::uint64_t> revisions_made_from(std::string_view path, const Entry& version);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
