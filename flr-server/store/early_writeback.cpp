#include "flr-server/store/early_writeback.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstddef>

#include "lib/sqlite/database.h"

namespace flr::server {
namespace {

// Small transactions never get this far, so they pay nothing.
constexpr off_t kBytesAtOnce = 1 << 20;

// The latest stretch of consecutive writes that one thread has made, and not yet handed on.
struct Stretch {
  int file = -1;
  off_t start = 0;
  off_t end = 0;
};

ssize_t write_and_hand_on(int file, const void* bytes, std::size_t count, off_t offset) {
  const ssize_t written = pwrite64(file, bytes, count, offset);
  if (written <= 0) {
    return written;
  }
  thread_local Stretch stretch;
  if (stretch.file != file || stretch.end != offset) {
    stretch = {file, offset};
  }
  stretch.end = offset + written;
  if (stretch.end - stretch.start >= kBytesAtOnce) {
    // The last page is left for later, since the next write may change it.
    const off_t end = stretch.end - stretch.end % getpagesize();
    sync_file_range(file, stretch.start, end - stretch.start, SYNC_FILE_RANGE_WRITE);
    stretch.start = end;
  }
  return written;
}

}  // namespace

void start_writeback_early() {
  sqlite::replace_system_call("pwrite64", reinterpret_cast<void (*)()>(write_and_hand_on));
}

}  // namespace flr::server
