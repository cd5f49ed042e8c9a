// Makes the folder DISK_ROOT behave as a disk of DISK_BYTES, which only root could really mount.
//
// A write that would take its files past that size writes what fits, and then fails with ENOSPC.
// statvfs() reports the same figures.
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <string>

namespace {

namespace fs = std::filesystem;

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_on_disk(const fs::path& path) {
  std::error_code no_such_file;
  return fs::canonical(path, no_such_file).string().starts_with(setting("DISK_ROOT"));
}

off_t disk_bytes() {
  return std::stol(setting("DISK_BYTES"));
}

off_t free_bytes() {
  off_t used = 0;
  for (const auto& item : fs::recursive_directory_iterator(setting("DISK_ROOT"))) {
    struct stat status {};
    if (lstat(item.path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      used += status.st_size;
    }
  }
  return std::max<off_t>(disk_bytes() - used, 0);
}

// SQLite writes to its files only in this way.
ssize_t write_what_fits(int file, const void* bytes, size_t count, off_t offset) {
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  struct stat status {};
  const bool grows =
      fstat(file, &status) == 0 && offset + static_cast<off_t>(count) > status.st_size;
  if (grows && is_on_disk("/proc/self/fd/" + std::to_string(file))) {
    const off_t room = status.st_size + free_bytes() - offset;
    if (room <= 0) {
      errno = ENOSPC;
      return -1;
    }
    count = std::min<size_t>(count, room);
  }
  return syscall(SYS_pwrite64, file, bytes, count, offset);
}

template <typename Figures>
int describe_disk(const char* function, const char* path, Figures* figures) {
  const auto usual = reinterpret_cast<int (*)(const char*, Figures*)>(dlsym(RTLD_NEXT, function));
  const int result = usual(path, figures);
  if (result == 0 && is_on_disk(path)) {
    figures->f_bsize = figures->f_frsize = 1;
    figures->f_blocks = disk_bytes();
    figures->f_bfree = figures->f_bavail = free_bytes();
  }
  return result;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return write_what_fits(file, bytes, count, offset);
}
ssize_t pwrite64(int file, const void* bytes, size_t count, off_t offset) {
  return write_what_fits(file, bytes, count, offset);
}
int statvfs(const char* path, struct statvfs* figures) {
  return describe_disk("statvfs", path, figures);
}
int statvfs64(const char* path, struct statvfs64* figures) {
  return describe_disk("statvfs64", path, figures);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
