// accounts.db, which holds users, tokens, roles and the audit log. The classes beside this one each
// own some of its tables.
// Threads: any. They share one connection, which lock() gives to one of them at a time.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "lib/sqlite/database.h"

namespace flr::server {

extern const sqlite::Schema kAccountsSchema;

class AccountsFile {
 public:
  // Creates an empty file that only its owner can read. After a crash it is complete or absent.
  static void create(const std::filesystem::path& path);
  // Opens an existing file, and migrates it to the newest format.
  explicit AccountsFile(const std::filesystem::path& path);

  // Exclusive use of the connection, until this is destroyed. Locking twice on one thread
  // deadlocks.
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
