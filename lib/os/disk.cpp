// The part of Disk that is the same on every system.
#include "lib/os/disk.h"

#include <array>
#include <thread>

#include "lib/content/chunker.h"
#include "lib/content/path.h"

namespace flr {

bool Disk::is_same_file(std::string_view first, std::string_view second) {
  const std::optional<DiskFile> one = examine(first);
  const std::optional<DiskFile> other = examine(second);
  return one && other && one->stamp.inode == other->stamp.inode;
}

bool Disk::have_same_content(std::string_view first, std::string_view second) {
  const std::optional<DiskFile> one = examine(first);
  const std::optional<DiskFile> other = examine(second);
  if (!one || !other || !one->is_storable() || !other->is_storable() || one->mode != other->mode ||
      one->stamp.size != other->stamp.size) {
    return false;
  }
  if (one->mode == Mode::kSymlink) {
    return read(first, one->mode) == read(second, one->mode);
  }
  const std::array files = {open(first), open(second)};
  std::array blocks = {std::string(kSmallFileBytes, '\0'), std::string(kSmallFileBytes, '\0')};
  for (std::uint64_t offset = 0; offset < one->stamp.size; offset += kSmallFileBytes) {
    if (files[0].read_at(offset, blocks[0]) != files[1].read_at(offset, blocks[1]) ||
        blocks[0] != blocks[1]) {
      return false;
    }
  }
  return true;
}

void Disk::remove_with_empty_folders(std::string_view path) {
  remove(path);
  do {
    path = parent_path(path);
  } while (!path.empty() && remove_if_empty(path));
}

bool Disk::remove_if_no_files(std::string_view folder) {
  for (const auto& [name, file] : list(folder)) {
    if (!file.is_folder() || !remove_if_no_files(join_path(folder, name))) {
      return false;
    }
  }
  return remove_if_empty(folder);
}

std::int64_t Disk::clock_after(std::int64_t ctime) {
  constexpr int kMaxWaits = 20;
  std::int64_t now = clock();
  for (int waits = 0; now <= ctime && waits < kMaxWaits; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    now = clock();
  }
  return now;
}

}  // namespace flr
