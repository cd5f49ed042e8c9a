#include "lib/sqlite/gathering_vfs.h"

#include <sqlite3.h>

#include <cstring>
#include <utility>

namespace flr::sqlite {
namespace {

// The usual layer writes less than 128 KiB in one call.
constexpr int kMostGathered = 124 << 10;

// Lies behind the usual layer's own data for a log.
struct Gathered {
  const sqlite3_io_methods* usual;
  sqlite3_io_methods own;
  sqlite3_int64 offset;
  int size;
  char* bytes;
};

sqlite3_vfs* usual_vfs() {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
  return vfs;
}

Gathered& gathered_in(sqlite3_file* log) {
  return *reinterpret_cast<Gathered*>(reinterpret_cast<char*>(log) + usual_vfs()->szOsFile);
}

int write_gathered(sqlite3_file* log) {
  Gathered& gathered = gathered_in(log);
  const int size = std::exchange(gathered.size, 0);
  return size == 0 ? SQLITE_OK : gathered.usual->xWrite(log, gathered.bytes, size, gathered.offset);
}

// `bytes` are at most a page, which holds at most 64 KiB.
int gather(sqlite3_file* log, const void* bytes, int size, sqlite3_int64 offset) {
  Gathered& gathered = gathered_in(log);
  if (offset != gathered.offset + gathered.size || gathered.size + size > kMostGathered) {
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
  sqlite3_free(gathered.bytes);
  return gathered.usual->xClose(log);
}

int open_file(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
              int* flags_out) {
  const int status = usual_vfs()->xOpen(usual_vfs(), name, file, flags, flags_out);
  if (status != SQLITE_OK || (flags & SQLITE_OPEN_WAL) == 0) {
    return status;
  }
  Gathered& gathered =
      gathered_in(file) = {.usual = file->pMethods,
                           .own = *file->pMethods,
                           .bytes = static_cast<char*>(sqlite3_malloc(kMostGathered))};
  gathered.own.xWrite = gather;
  gathered.own.xRead = after_writing<&sqlite3_io_methods::xRead>;
  gathered.own.xSync = after_writing<&sqlite3_io_methods::xSync>;
  gathered.own.xTruncate = after_writing<&sqlite3_io_methods::xTruncate>;
  gathered.own.xFileSize = after_writing<&sqlite3_io_methods::xFileSize>;
  gathered.own.xClose = close_log;
  file->pMethods = &gathered.own;
  return gathered.bytes != nullptr ? SQLITE_OK : SQLITE_NOMEM;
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
