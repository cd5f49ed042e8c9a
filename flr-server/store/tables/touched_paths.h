// Which revisions touched each path. A revision touches the files and folders in which it differs
// from all of its parents. Results cover all branches. Owns the table `touched`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/sqlite/database.h"

namespace flr::server {

class TouchedPaths {
 public:
  explicit TouchedPaths(sqlite::Database& database) : database_(database) {}

  void add(std::string_view path, std::uint64_t revision);

  // Whether any revision has touched this file or folder.
  bool contains(std::string_view path);
  // The revisions after `revision` that touched the path, oldest first.
  sqlite::TypedRows<std::uint64_t> after(std::string_view path, std::uint64_t revision);
  // The revisions up to and including `revision` that touched the path, newest first.
  sqlite::TypedRows<std::uint64_t> up_to(std::string_view path, std::uint64_t revision);
  // The same as rows of (revision, old path). The old path is set where the revision renamed a file
  // to `path`.
  sqlite::TypedRows<std::uint64_t, std::optional<std::string>> with_renames_up_to(
      std::string_view path, std::uint64_t revision);

  // Every path that has ever existed and ends in ".flrattributes".
  sqlite::TypedRows<std::string> attribute_files();

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
