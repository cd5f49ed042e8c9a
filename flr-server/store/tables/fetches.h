// The revision from which each user last took a file or a folder in a browser. Owns the table
// `fetches`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/sqlite/database.h"

namespace flr::server {

class Fetches {
 public:
  explicit Fetches(sqlite::Database& database) : database_(database) {}

  // Replaces the user's records of `path` and of everything below it. "" is the whole collection.
  void record(const std::string& user, std::string_view path, std::uint64_t revision);

  // The revision of the newest record that covers `path`, or nullopt if none does.
  std::optional<std::uint64_t> find(const std::string& user, std::string_view path);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
