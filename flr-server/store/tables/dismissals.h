// The stale-comment flags that users have dismissed. They are kept here, and not in the index of
// comments, so that they survive its rebuild. Owns the table `dismissed`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <string>
#include <string_view>

#include "lib/comments/findings.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class Dismissals {
 public:
  explicit Dismissals(sqlite::Database& database) : database_(database) {}

  bool contains(const comments::Flag& flag);

  // Replaces any earlier dismissal of the same flag.
  void add(const comments::Flag& flag, std::string_view user);
  // Does nothing if the flag is not dismissed.
  void remove(const comments::Flag& flag);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
