// What became of each commit request, by the random key that its client chose. This is what makes
// it safe to repeat a commit whose answer was lost. Owns the table `commit_keys`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/sqlite/database.h"

namespace flr::server {

class CommitKeys {
 public:
  explicit CommitKeys(sqlite::Database& database) : database_(database) {}

  // Returns the revision that the request made, 0 if it was cancelled, or nullopt for a new key.
  std::optional<std::uint64_t> find(std::string_view key);

  // Records that the request made `revision`. The key must be new.
  void add(std::string_view key, std::uint64_t revision);
  // Makes sure that the request never lands. Does nothing if it already has.
  void cancel(std::string_view key);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
