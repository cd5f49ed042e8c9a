// accounts.db: who exists, and who may do what. Threads: any; they take turns on one connection.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "lib/sqlite/database.h"

namespace flr::server {

extern const sqlite::Schema kAccountsSchema;

class AccountsFile {
 public:
  // Makes the file, whole or not at all.
  static void create(const std::filesystem::path& path);
  explicit AccountsFile(const std::filesystem::path& path);

  // The connection, for as long as this lives.
  struct LockedConnection {
    std::unique_lock<std::mutex> lock;
    sqlite::Database& database;

    sqlite::Database* operator->() const { return &database; }
  };
  LockedConnection lock() { return {std::unique_lock(mutex_), *database_}; }

  // Counts the rows changed since the file was opened.
  std::uint64_t writes() { return lock()->total_changes(); }

 private:
  std::mutex mutex_;
  std::unique_ptr<sqlite::Database> database_;
};

}  // namespace flr::server
