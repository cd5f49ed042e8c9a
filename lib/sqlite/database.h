// A thin layer over SQLite: cached statements, typed values, errors as Error.
//
// rows.h lists the C++ types that can be bound and read.
// Threads: a Database and the results of its queries belong to one thread at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "lib/os/local_path.h"
#include "lib/sqlite/rows.h"

struct sqlite3;

namespace flr::sqlite {

// What a kind of database file holds.
struct Schema {
  std::string_view name;  // For messages.
  std::int32_t application_id;
  // Step N turns format N into N + 1; an empty file is format 0. Released steps never change.
  std::span<const char* const> steps;
};

class Database {
 public:
  // kRead works beside a writer, for which it makes SQLite's -wal and -shm files if they are
  // absent. kReadBackup is for a file that nothing is writing to. It makes no files, so it also
  // works in a read-only folder.
  enum class Access { kRead, kReadBackup, kWrite, kCreate };

  // kGathered is only for a connection with `synchronous = FULL`; see gathering_vfs.h.
  enum class LogWrites { kDirect, kGathered };
  Database(const LocalPath& path, Access access, LogWrites log_writes = LogWrites::kDirect);
  Database(const Database&) = delete;
  ~Database();

  // In the functions below, `sql` must be one statement in a string literal, because its address is
  // the key of the statement cache. `values` are bound to its parameters, in order.

  // Starts a query whose columns have the types `Columns`. See TypedRows.
  template <typename... Columns, typename... Values>
  TypedRows<Columns...> select(const char* sql, const Values&... values) {
    return TypedRows<Columns...>(query(sql, values...));
  }

  // Returns the first row of a query, or nullopt if it has none.
  template <typename... Columns, typename... Values>
  auto select_one(const char* sql, const Values&... values) {
    static_assert(!(std::is_same_v<Columns, std::string_view> || ...), "the views would dangle");
    return select<Columns...>(sql, values...).next();
  }

  // Returns whether a query has any row.
  template <typename... Values>
  bool exists(const char* sql, const Values&... values) {
    return query(sql, values...).next();
  }

  // Runs a statement that writes. Returns the number of rows that it changed.
  template <typename... Values>
  std::int64_t run(const char* sql, const Values&... values) {
    query(sql, values...).next();
    return changes();
  }

  // These two return the first column of the first row, or nullopt if it is absent or NULL.
  template <typename... Values>
  std::optional<std::uint64_t> number(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() && !rows.is_null(0) ? std::optional(rows.number(0)) : std::nullopt;
  }
  template <typename... Values>
  std::optional<std::string> text(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() && !rows.is_null(0) ? std::optional(rows.text(0)) : std::nullopt;
  }

  // Runs any number of statements that have no parameters. They are not cached.
  void execute(const std::string& script);
  // Lets this connection's queries call `name(text)`. `test` must not throw.
  void define_test(const char* name, std::function<bool(std::string_view)> test);

  // Brings the file to the schema's newest format, all or nothing. Throws kNewerFormat if it is
  // already past that, and kCorrupt if it is another kind of file.
  void migrate(const Schema& schema);

  // Returns the file's format, or throws as migrate() does. Only a new file may be empty.
  std::uint64_t check_format(const Schema& schema);

  // Makes another file's tables readable as `name.TABLE`, in the way of kReadBackup.
  void attach_backup(const LocalPath& path, std::string_view name);
  // The same in the way of kRead.
  void attach_for_reading(const LocalPath& path, std::string_view name);

  // Writes one snapshot into a new file that only its owner can read, and syncs that. `progress` is
  // called with the number of pages copied so far, and their total.
  void copy_to(const LocalPath& target,
               const std::function<void(std::uint64_t, std::uint64_t)>& progress);

  // Sets the hint of the kCorrupt error that a damaged file causes, and an action that runs just
  // before that error is thrown.
  void when_damaged(std::string hint, std::function<void()> action) {
    damage_hint_ = std::move(hint);
    on_damage_ = std::move(action);
  }
  // The size of the database, counting pages that are only in the write-ahead log so far.
  std::uint64_t page_size() { return number("PRAGMA page_size").value(); }
  std::uint64_t page_count() { return number("PRAGMA page_count").value(); }
  // Pages that hold no data and wait to be reused.
  std::uint64_t free_page_count() { return number("PRAGMA freelist_count").value(); }
  // Gives up to `count` free pages back to the disk. The file must have `auto_vacuum =
  // INCREMENTAL`.
  void release_free_pages(std::uint64_t count);

  // Runs `work`, and fills each page that it frees with zeros, which costs a write of that page.
  // Otherwise a later row can get such a page, and keep up to 1 KiB of its old bytes unused.
  void while_wiping(const std::function<void()>& work);

  // The number of rows that this connection has changed since it was opened.
  [[nodiscard]] std::uint64_t total_changes() const;
  // The rowid of the row that this connection inserted last.
  [[nodiscard]] std::uint64_t last_row() const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  // Starts a statement, with `values` bound to its parameters.
  template <typename... Values>
  Rows query(const char* sql, const Values&... values) {
    Rows rows(*this, sql);
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  friend class Rows;
  friend class Transaction;
  [[nodiscard]] std::int64_t changes() const;
  [[noreturn]] void fail(int status) const;

  std::string path_;
  const Access access_;
  std::string damage_hint_ = "the file is damaged; on a server, run 'flr-server verify'";
  std::function<void()> on_damage_;
  sqlite3* handle_ = nullptr;
  std::unordered_multimap<const char*, sqlite3_stmt*> idle_statements_;
};

// Makes SQLite use `function` in place of the system call `name`, in this whole process. It does
// nothing if this build of SQLite does not make that call.
void replace_system_call(const char* name, void (*function)());

// Rolls back unless committed.
class Transaction {
 public:
  // kRead gives several queries one snapshot. kWrite takes the write lock at once, because
  // upgrading later can fail.
  enum class Kind { kRead, kWrite };

  explicit Transaction(Database& database, Kind kind = Kind::kWrite);
  Transaction(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& database_;
  const Rows rollback_;  // Prepared beforehand, since the destructor must not throw.
  bool committed_ = false;
};

}  // namespace flr::sqlite
