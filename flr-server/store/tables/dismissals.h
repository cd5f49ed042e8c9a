// The stale-comment flags that users have dismissed. They are kept here, and not in the index of
// comments, so that they survive its rebuild. Owns the table `dismissed`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "lib/comments/flag.h"
#include "lib/sqlite/database.h"

namespace flr::server {

// Says that the comment whose place in `revision` hashes to `origin` is right to mention `name`.
struct Dismissal {
  std::uint64_t revision = 0;
  std::string name;
  std::uint64_t origin = 0;

  // Returns the dismissal that names the place at which the flag was raised.
  static Dismissal of(const comments::Flag& flag) { return {flag.since, flag.name, flag.origin}; }
  auto operator<=>(const Dismissal&) const = default;
};

class Dismissals {
 public:
  explicit Dismissals(sqlite::Database& database) : database_(database) {}

  std::set<Dismissal> all();

  // Replaces an equal dismissal.
  void add(const Dismissal& dismissal, std::string_view user);
  // Does nothing if there is no such dismissal.
  void remove(const Dismissal& dismissal);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
