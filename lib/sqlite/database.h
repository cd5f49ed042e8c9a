// A thin layer over SQLite: cached statements, typed values, errors as Error.
//
// Threads: a Database and its Rows belong to one thread at a time.
// Values: strings bind as TEXT, and are compared and returned byte for byte, UTF-8 or not. Blob
// binds as BLOB, as does any type with a bytes() member. An empty optional binds as NULL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

struct sqlite3;
struct sqlite3_stmt;

namespace flr::sqlite {

// Not copied when bound: the bytes must outlive the Rows.
struct Blob {
  std::string_view bytes;
};

class Database;

// A running statement. It holds a read snapshot until it is dropped.
class Rows {
 public:
  Rows(Rows&& other) noexcept
      : database_(other.database_),
        statement_(std::exchange(other.statement_, nullptr)),
        sql_(other.sql_) {}
  ~Rows();

  // Steps to the next row. False at the end.
  bool next();

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] std::uint64_t number(int column) const { return integer(column); }
  [[nodiscard]] bool flag(int column) const { return integer(column) != 0; }
  // Valid until the next step.
  [[nodiscard]] std::string_view view(int column) const;
  [[nodiscard]] std::string text(int column) const { return std::string(view(column)); }

 private:
  friend class Database;
  friend class Transaction;
  Rows(Database& database, const char* sql);

  void bind_integer(int index, std::int64_t value);
  void bind_text(int index, std::string_view text);
  void bind_blob(int index, std::string_view bytes, bool copy);

  template <typename T>
  void bind(int index, const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      bind_integer(index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      bind_text(index, value);
    } else if constexpr (std::is_same_v<T, Blob>) {
      bind_blob(index, value.bytes, false);
    } else if constexpr (requires { value.has_value(); }) {
      if (value) {
        bind(index, *value);
      }
    } else {
      bind_blob(index, value.bytes(), true);
    }
  }

  Database& database_;
  sqlite3_stmt* statement_ = nullptr;
  const char* sql_;
};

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
  Database(const std::filesystem::path& path, Access access,
           LogWrites log_writes = LogWrites::kDirect);
  Database(const Database&) = delete;
  ~Database();

  // `sql` is one statement in a string literal: its address is the key of the statement cache.
  template <typename... Values>
  Rows query(const char* sql, const Values&... values) {
    Rows rows(*this, sql);
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  // Returns the count of changed rows.
  template <typename... Values>
  std::int64_t run(const char* sql, const Values&... values) {
    query(sql, values...).next();
    return changes();
  }

  // The first column of the first row, unless there is none or it is NULL.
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

  // Any number of statements, without values.
  void execute(const std::string& script);
  // Brings the file to the schema's newest format, all or nothing. Throws kNewerFormat if it is
  // already past that, and kCorrupt if it is another kind of file.
  void migrate(const Schema& schema);

  // Returns the file's format, or throws as migrate() does. Only a new file may be empty.
  std::uint64_t check_format(const Schema& schema);

  // Makes another file's tables readable as `name.TABLE`, in the way of kReadBackup.
  void attach_backup(const std::filesystem::path& path, std::string_view name);

  // Writes one snapshot into a new file that only its owner can read, and syncs that. `advance` is
  // told the pages that are done, and how many there are.
  void copy_to(const std::filesystem::path& target,
               const std::function<void(std::uint64_t, std::uint64_t)>& advance);

  // What an error tells the user if the file turns out to be damaged, and what happens before.
  void when_damaged(std::string hint, std::function<void()> action) {
    damage_hint_ = std::move(hint);
    on_damage_ = std::move(action);
  }
  [[nodiscard]] std::uint64_t last_row() const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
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
