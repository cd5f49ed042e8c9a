// How the server opens a database file whose content cannot be rebuilt.
#pragma once

#include <filesystem>
#include <memory>

#include "lib/sqlite/database.h"

namespace flr::server {

// Opens a file's one writing connection, with full durability, and migrates the file.
// All writes and checkpoints must go through it: in SQLite before 3.51.3, a commit on one
// connection that races a checkpoint on another can corrupt the file.
std::unique_ptr<sqlite::Database> open_writer(const std::filesystem::path& path,
                                              const sqlite::Schema& schema,
                                              sqlite::Database::Access access);

// Removes a database's file, and then SQLite's two files beside it, as far as they exist.
inline void remove_database(const std::filesystem::path& path) {
  for (const char* suffix : {"", "-wal", "-shm"}) {
    std::filesystem::remove(path.string() + suffix);
  }
}

}  // namespace flr::server
