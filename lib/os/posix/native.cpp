#include "lib/os/posix/native.h"

#include <fmt/core.h>

#include <cerrno>

#include "lib/base/text.h"

namespace flr {
namespace {

std::int64_t nanoseconds(const timespec& time) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                   time.tv_nsec);
}

}  // namespace

File NativeFile::adopt(int descriptor, std::string name) {
  File file;
  file.handle_ = descriptor;
  file.name_ = std::move(name);
  return file;
}

struct stat NativeFile::status(const File& file) {
  struct stat status {};
  if (fstat(descriptor(file), &status) != 0) {
    throw os_error("examine", file.name());
  }
  return status;
}

DiskFile describe(const struct stat& status) {
  DiskFile file{.stamp = {static_cast<std::uint64_t>(status.st_size), nanoseconds(status.st_mtim),
                          nanoseconds(status.st_ctim), status.st_ino},
                .is_writable = (status.st_mode & S_IWUSR) != 0};
  if (S_ISDIR(status.st_mode)) {
    file.mode = Mode::kFolder;
  } else if (S_ISLNK(status.st_mode)) {
    file.mode = Mode::kSymlink;
  } else if (!S_ISREG(status.st_mode)) {
    file.is_special = true;
  } else if ((status.st_mode & S_IXUSR) != 0) {
    file.mode = Mode::kExecutable;
  }
  return file;
}

Error os_error(std::string_view action, std::string_view path) {
  const int number = errno;
  return system_failure({number, std::generic_category()},
                        fmt::format("cannot {} {}", action, quote(path)));
}

}  // namespace flr
