#include "lib/sqlite/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>

#include "lib/base/at_exit.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/file.h"
#include "lib/os/paths.h"
#include "lib/sqlite/gathering_vfs.h"

namespace flr::sqlite {
namespace {

// SQLite takes a null pointer for NULL, which an empty view may hold.
const char* data_of(std::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

std::string file_uri(const LocalPath& path) {
  const std::string file = real_path(path).string();
  std::string uri = "file://";
  for (const char byte : file) {
    uri += is_one_of(byte, "%?#") ? fmt::format("%{:02x}", int{byte}) : std::string(1, byte);
  }
  return uri;
}

// SQLite reads a file that it is told is immutable without locks or a log. A copy of a served
// folder may have commits in its log, and those must not be passed over.
std::string backup_uri(const LocalPath& path) {
  const std::string file = real_path(path).string();
  const std::string uri = file_uri(path);
  const std::string log = file + "-wal";
  // SQLite cannot open a log for reading alone that is nothing but its header.
  constexpr std::uint64_t kHeaderBytes = 32;
  const bool has_log =
      path_exists(log) && File::open(log, Open::kRead).examine().stamp.size > kHeaderBytes;
  if (!has_log) {
    return uri + "?mode=ro&immutable=1";
  }
  // SQLite indexes the log in memory if it may not write to the -shm file, but that must exist.
  const bool has_log_index = path_exists(file + "-shm");
  return uri + (has_log_index ? "?mode=ro&readonly_shm=1" : "?mode=ro");
}

// This must come before any other use of SQLite.
void configure_once() {
  // Counting allocations takes a lock that all connections share.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

}  // namespace

void replace_system_call(const char* name, void (*function)()) {
  configure_once();
  sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
  files->xSetSystemCall(files, name, function);
}

Rows::Rows(Database& database, const char* sql) : database_(database), sql_(sql) {
  // A running statement is out of the cache, so the same query can run inside itself.
  if (const auto idle = database.idle_statements_.extract(sql)) {
    statement_ = idle.mapped();
  } else if (const int status = sqlite3_prepare_v3(
                 database.handle_, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement_, nullptr)) {
    database.fail(status);
  }
}

Rows::~Rows() {
  if (statement_ != nullptr) {
    sqlite3_reset(statement_);
    sqlite3_clear_bindings(statement_);
    database_.idle_statements_.emplace(sql_, statement_);
  }
}

bool Rows::next() {
  const int status = sqlite3_step(statement_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) {
    database_.fail(status);
  }
  return status == SQLITE_ROW;
}

void Rows::require_columns(int count) const {
  if (sqlite3_column_count(statement_) != count) {
    throw Error(Code::kFailed, fmt::format("a query is read as having {} columns", count), sql_);
  }
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string_view Rows::view(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Rows::bind_integer(int index, std::int64_t value) {
  if (const int status = sqlite3_bind_int64(statement_, index, value)) {
    database_.fail(status);
  }
}

void Rows::bind_text(int index, std::string_view text) {
  if (const int status = sqlite3_bind_text64(statement_, index, data_of(text), text.size(),
                                             SQLITE_TRANSIENT, SQLITE_UTF8)) {
    database_.fail(status);
  }
}

void Rows::bind_blob(int index, std::string_view bytes, bool copy) {
  if (const int status = sqlite3_bind_blob64(statement_, index, data_of(bytes), bytes.size(),
                                             copy ? SQLITE_TRANSIENT : SQLITE_STATIC)) {
    database_.fail(status);
  }
}

Database::Database(const LocalPath& path, Access access, LogWrites log_writes)
    : path_(path.string()), access_(access) {
  configure_once();
  constexpr int kBusyMilliseconds = 2000;

  const bool only_reads = access == Access::kRead || access == Access::kReadBackup;
  int flags = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI;
  flags |= only_reads ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  flags |= access == Access::kCreate ? SQLITE_OPEN_CREATE : 0;
  try {
    // An absolute path cannot be mistaken for a "file:" URI.
    const std::string name =
        access == Access::kReadBackup ? backup_uri(path) : path_for_library(path);
    const char* vfs = log_writes == LogWrites::kGathered ? gathering_vfs() : nullptr;
    if (const int status = sqlite3_open_v2(name.c_str(), &handle_, flags, vfs)) {
      fail(status);
    }
    sqlite3_busy_timeout(handle_, kBusyMilliseconds);
    execute("PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY");
  } catch (...) {
    sqlite3_close(handle_);
    throw;
  }
}

Database::~Database() {
  for (const auto& [sql, statement] : idle_statements_) {
    sqlite3_finalize(statement);
  }
  sqlite3_close(handle_);
}

void Database::execute(const std::string& script) {
  if (const int status = sqlite3_exec(handle_, script.c_str(), nullptr, nullptr, nullptr)) {
    fail(status);
  }
}

void Database::define_test(const char* name, std::function<bool(std::string_view)> test) {
  using Test = decltype(test);
  const auto call = [](sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(values[0]));
    const std::string_view text(bytes, sqlite3_value_bytes(values[0]));
    sqlite3_result_int(context, (*static_cast<Test*>(sqlite3_user_data(context)))(text) ? 1 : 0);
  };
  const auto destroy = [](void* owned) { delete static_cast<Test*>(owned); };
  if (const int status =
          sqlite3_create_function_v2(handle_, name, 1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                     new Test(std::move(test)), call, nullptr, nullptr, destroy)) {
    fail(status);
  }
}

std::uint64_t Database::check_format(const Schema& schema) {
  const std::uint64_t format = number("PRAGMA user_version").value();
  const std::string failure = "cannot open " + quote(path_);
  const bool is_new = format == 0 && access_ == Access::kCreate;
  if (!is_new && number("PRAGMA application_id") != std::uint64_t(schema.application_id)) {
    throw Error(Code::kCorrupt, failure, fmt::format("it is not {}", schema.name),
                "put the right file in its place");
  }
  if (format > schema.steps.size()) {
    throw Error(Code::kNewerFormat, failure,
                fmt::format("it has format {}, and this release of FLR reads up to format {}",
                            format, schema.steps.size()),
                "install a newer release; the file is unchanged");
  }
  return format;
}

void Database::migrate(const Schema& schema) {
  const std::uint64_t format = check_format(schema);
  if (format == schema.steps.size()) {
    return;
  }
  Transaction transaction(*this);
  for (const char* step : schema.steps.subspan(format)) {
    execute(step);
  }
  execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", schema.application_id,
                      schema.steps.size()));
  transaction.commit();
}

void Database::attach_backup(const LocalPath& path, std::string_view name) {
  run("ATTACH ? AS ?", backup_uri(path), name);
}

void Database::attach_for_reading(const LocalPath& path, std::string_view name) {
  run("ATTACH ? AS ?", file_uri(path) + "?mode=ro", name);
}

void Database::copy_to(const LocalPath& target,
                       const std::function<void(std::uint64_t, std::uint64_t)>& progress) {
  constexpr int kPagesAStep = 1024;
  const File file = File::open(target, Open::kCreate, Readers::kOwnerOnly);
  Database copy(target, Access::kCreate);
  copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");

  // Without an open snapshot, each commit would start the copy over.
  const Transaction snapshot(*this, Transaction::Kind::kRead);
  number("SELECT count(*) FROM sqlite_schema");
  std::unique_ptr<sqlite3_backup, decltype(&sqlite3_backup_finish)> backup(
      sqlite3_backup_init(copy.handle_, "main", handle_, "main"), &sqlite3_backup_finish);
  int status = backup ? SQLITE_OK : sqlite3_errcode(copy.handle_);
  while (status == SQLITE_OK) {
    status = sqlite3_backup_step(backup.get(), kPagesAStep);
    const int pages = sqlite3_backup_pagecount(backup.get());
    progress(pages - sqlite3_backup_remaining(backup.get()), pages);
  }
  backup.reset();
  if (status != SQLITE_DONE) {
    copy.fail(status);
  }
  file.sync();
}

void Database::release_free_pages(std::uint64_t count) {
  execute(fmt::format("PRAGMA incremental_vacuum({})", count));
}

void Database::while_wiping(const std::function<void()>& work) {
  execute("PRAGMA secure_delete = ON");
  // It cannot throw here. If it fails, the connection only goes on wiping.
  const AtExit stop(
      [this] { sqlite3_exec(handle_, "PRAGMA secure_delete = FAST", nullptr, nullptr, nullptr); });
  work();
}

std::uint64_t Database::total_changes() const {
  return sqlite3_total_changes64(handle_);
}

std::uint64_t Database::last_row() const {
  return sqlite3_last_insert_rowid(handle_);
}

std::int64_t Database::changes() const {
  return sqlite3_changes64(handle_);
}

void Database::fail(int status) const {
  // SQLite keeps the system's error only for some of its calls.
  const bool is_disk_full = failed_on_full_disk(sqlite3_system_errno(handle_));
  const std::string failure = "cannot use the database " + quote(path_);
  const std::string cause = sqlite3_errmsg(handle_);

  if (status == SQLITE_FULL || (status == SQLITE_IOERR && is_disk_full)) {
    // After a failed sync the transaction may still be on the disk, which kNoSpace would deny.
    const bool is_undone = status == SQLITE_FULL;
    throw Error(is_undone ? Code::kNoSpace : Code::kFailed, failure, "no space is left on its disk",
                "free some disk space, then try again");
  }
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    if (on_damage_) {
      on_damage_();
    }
    throw Error(Code::kCorrupt, failure, cause, damage_hint_);
  }
  if (status == SQLITE_BUSY) {
    throw Error(Code::kBusy, failure, "another program is using it", "try again when that is done");
  }
  throw Error(Code::kFailed, failure, cause,
              "check the file's permissions and disk, then try again");
}

Transaction::Transaction(Database& database, Kind kind)
    : database_(database), rollback_(database.query("ROLLBACK")) {
  database.run(kind == Kind::kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  // Unless SQLite has already rolled back by itself.
  if (sqlite3_get_autocommit(database_.handle_) == 0 && !committed_) {
    sqlite3_step(rollback_.statement_);
  }
}

void Transaction::commit() {
  database_.run("COMMIT");
  committed_ = true;
}

}  // namespace flr::sqlite
