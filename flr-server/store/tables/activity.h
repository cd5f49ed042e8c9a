// How much was committed on each day, for the statistics. Days are counted from 1970, in UTC.
// Owns the table `activity`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>

#include "lib/sqlite/database.h"

namespace flr::server {

class Activity {
 public:
  explicit Activity(sqlite::Database& database) : database_(database) {}

  // Counts one revision, committed at `time`, whose new file versions add up to `bytes`.
  void add_revision(std::int64_t time, std::uint64_t bytes);

  std::uint64_t total_bytes();
  // The last day with a revision, or 0 if there is none.
  std::int64_t last_day();
  // Rows of (day, number of revisions), for each later day that has any.
  sqlite::TypedRows<std::int64_t, std::uint64_t> days_after(std::int64_t day);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
