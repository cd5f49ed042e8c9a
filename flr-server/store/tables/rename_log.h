// The files that each revision renamed, compared with its first parent. Results cover all branches.
// Owns the table `renames`.
//
// A *move* is a rename after which no file has the old path. The others are renames where a new
// file took the old path in the same revision, or where only a merged parent had that path.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/sqlite/database.h"

namespace flr::server {

struct Rename {
  std::uint64_t revision;
  std::string path;    // The new path.
  std::string source;  // The old path.
  bool is_guessed;     // Found by comparing content, and not declared by the user.
};

class RenameLog {
 public:
  explicit RenameLog(sqlite::Database& database) : database_(database) {}

  void add(const Rename& rename, bool is_move);

  // The old path of the file that `revision` renamed to `path`, or nullopt if it did not.
  std::optional<std::string> source_of(std::uint64_t revision, std::string_view path);
  // The same, but only if that rename was a move.
  std::optional<std::string> moved_from(std::uint64_t revision, std::string_view path);
  // Rows of (new path, old path), for each move in `revision`.
  sqlite::TypedRows<std::string, std::string> moves_in(std::uint64_t revision);

  // The renames to or from `path`, newest first. Within a revision, the rename to it comes first.
  std::vector<Rename> involving(std::string_view path);
  // Whether a revision after `revision` renamed a file away from `path`.
  bool is_renamed_after(std::string_view path, std::uint64_t revision);
  // Rows of (revision, old path, new path), for the files below `folder` that were renamed after
  // `revision`.
  sqlite::TypedRows<std::uint64_t, std::string_view, std::string_view> from_folder_after(
      std::string_view folder, std::uint64_t revision);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
