// Which revisions back out (revert) which earlier ones. Owns the table `backouts`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>

#include "lib/sqlite/database.h"

namespace flr::server {

class Backouts {
 public:
  explicit Backouts(sqlite::Database& database) : database_(database) {}

  // Records that `revision` backs out `undone`, which must be older.
  void add(std::uint64_t revision, std::uint64_t undone);

  // Rows of (backout, undone revision), for the backouts that are newer than `revision`.
  sqlite::TypedRows<std::uint64_t, std::uint64_t> newer_than(std::uint64_t revision);
  // The revisions that back out `undone`, on any branch.
  sqlite::TypedRows<std::uint64_t> of(std::uint64_t undone);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
