#include "lib/sqlite/gathering_vfs.h"

#include <sqlite3.h>

#include <cstring>
#include <utility>

namespace flr::sqlite {
namespace {

// The usual layer writes less than 128 KiB in one call.
constexpr int kMaxGathered = 124 << 10;

// Of the locks in the shared memory, as SQLite's description of the log's format numbers them.
constexpr int kWriteLock = 0;

// Lies behind the usual layer's own data, for a database and for its log.
struct Gathered {
  const sqlite3_io_methods* usual;
  sqlite3_io_methods own;
  // A database's open log, or a log's database. The locks are taken through the database.
  sqlite3_file* partner;

  // These are used only for a log.
  sqlite3_int64 offset;
  int size;
  char* bytes;
};

sqlite3_vfs* usual_vfs() {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
  return vfs;
}

Gathered& gathered_in(sqlite3_file* file) {
  return *reinterpret_cast<Gathered*>(reinterpret_cast<char*>(file) + usual_vfs()->szOsFile);
}

int write_gathered(sqlite3_file* log) {
  Gathered& gathered = gathered_in(log);
  const int size = std::exchange(gathered.size, 0);
  return size == 0 ? SQLITE_OK : gathered.usual->xWrite(log, gathered.bytes, size, gathered.offset);
}

// `bytes` are at most a page, which holds at most 64 KiB.
int gather(sqlite3_file* log, const void* bytes, int size, sqlite3_int64 offset) {
  Gathered& gathered = gathered_in(log);
  if (offset != gathered.offset + gathered.size || gathered.size + size > kMaxGathered) {
    if (const int status = write_gathered(log)) {
      return status;
    }
    gathered.offset = offset;
  }
  std::memcpy(gathered.bytes + gathered.size, bytes, size);
  gathered.size += size;
  return SQLITE_OK;
}

template <auto kMethod, typename... Arguments>
int after_writing(sqlite3_file* log, Arguments... arguments) {
  const int status = write_gathered(log);
  return status != SQLITE_OK ? status : (gathered_in(log).usual->*kMethod)(log, arguments...);
}

// What is still gathered belongs to no commit.
int close_log(sqlite3_file* log) {
  const Gathered& gathered = gathered_in(log);
  gathered_in(gathered.partner).partner = nullptr;
  sqlite3_free(gathered.bytes);
  return gathered.usual->xClose(log);
}

int change_locks(sqlite3_file* database, int first, int count, int flags) {
  const Gathered& gathered = gathered_in(database);
  if (first == kWriteLock && (flags & SQLITE_SHM_UNLOCK) != 0 && gathered.partner != nullptr) {
    gathered_in(gathered.partner).size = 0;
  }
  return gathered.usual->xShmLock(database, first, count, flags);
}

// Gives the file a table of methods of its own, which starts as the usual one.
Gathered& take_over(sqlite3_file* file) {
  Gathered& gathered = gathered_in(file) = {.usual = file->pMethods, .own = *file->pMethods};
  file->pMethods = &gathered.own;
  return gathered;
}

int take_over_log(sqlite3_file* log, sqlite3_file* database) {
  Gathered& gathered = take_over(log);
  gathered.partner = database;
  gathered_in(database).partner = log;
  gathered.bytes = static_cast<char*>(sqlite3_malloc(kMaxGathered));
  gathered.own.xWrite = gather;
  gathered.own.xRead = after_writing<&sqlite3_io_methods::xRead>;
  gathered.own.xSync = after_writing<&sqlite3_io_methods::xSync>;
  gathered.own.xTruncate = after_writing<&sqlite3_io_methods::xTruncate>;
  gathered.own.xFileSize = after_writing<&sqlite3_io_methods::xFileSize>;
  gathered.own.xClose = close_log;
  return gathered.bytes != nullptr ? SQLITE_OK : SQLITE_NOMEM;
}

int open_file(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
              int* flags_out) {
  if (const int status = usual_vfs()->xOpen(usual_vfs(), name, file, flags, flags_out)) {
    return status;
  }
  if ((flags & SQLITE_OPEN_WAL) != 0) {
    return take_over_log(file, sqlite3_database_file_object(name));
  }
  if ((flags & SQLITE_OPEN_MAIN_DB) != 0) {
    take_over(file).own.xShmLock = change_locks;
  }
  return SQLITE_OK;
}

sqlite3_vfs* register_vfs() {
  static sqlite3_vfs vfs = *usual_vfs();
  vfs.zName = "flr-gathering";
  vfs.szOsFile += sizeof(Gathered);
  vfs.xOpen = open_file;
  sqlite3_vfs_register(&vfs, 0);
  return &vfs;
}

}  // namespace

const char* gathering_vfs() {
  static const sqlite3_vfs* const vfs = register_vfs();
  return vfs->zName;
}

}  // namespace flr::sqlite
