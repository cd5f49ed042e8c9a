// The part of Disk that lists folders.
#include <dirent.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "lib/base/error.h"
#include "lib/content/path.h"
#include "lib/os/disk.h"
#include "lib/os/posix/disk_cursor.h"

namespace flr {
namespace {

// Returns nullopt for a file that has just been removed.
std::optional<DiskFile> examine_in(int descriptor, std::string_view folder, const char* name) {
  struct stat status {};
  if (fstatat(descriptor, name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
    return describe(status);
  }
  if (errno != ENOENT) {
    throw os_error("examine", join_path(folder, name));
  }
  return std::nullopt;
}

// Network and FUSE file systems may leave a folder's times alone, or use another machine's clock.
bool stamps_its_folders(int descriptor) {
  constexpr std::uint32_t kZfsMagic = 0x2fc12fc1;
  constexpr std::array<std::uint32_t, 7> kLocalKinds = {
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
      TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, kZfsMagic};
  struct statfs disk {};
  return fstatfs(descriptor, &disk) == 0 &&
         std::ranges::count(kLocalKinds, static_cast<std::uint32_t>(disk.f_type)) > 0;
}

// A change in the same tick of the disk's clock would leave the stamp as it is. A tick lasts at
// most 10 ms, unless the disk keeps whole seconds.
bool is_from_an_earlier_tick(const Stamp& stamp) {
  using namespace std::chrono_literals;
  const std::chrono::nanoseconds changed(stamp.ctime);
  const auto age = std::chrono::system_clock::now().time_since_epoch() - changed;
  return age > (changed % 1s == 0s ? 2000ms : 50ms);
}

}  // namespace

std::vector<std::pair<std::string, DiskFile>> Disk::list(std::string_view folder) {
  std::vector<std::pair<std::string, DiskFile>> files;
  const Cursor::Place place = cursor_->locate(folder);
  const int descriptor =
      place.folder < 0 ? -1 : openat(place.folder, place.name.c_str(), kFolderFlags);
  if (descriptor < 0 && means_absent(errno)) {
    return files;
  }
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(descriptor < 0 ? nullptr : fdopendir(descriptor),
                                                   closedir);
  while (stream) {
    errno = 0;
    const dirent* item = readdir(stream.get());
    if (item == nullptr) {
      break;
    }
    const std::string_view name = item->d_name;
    if (name == "." || name == "..") {
      continue;
    }
    if (item->d_type == DT_DIR) {
      files.emplace_back(name, DiskFile{Mode::kFolder, {.inode = item->d_ino}});
    } else if (const auto file = examine_in(descriptor, folder, item->d_name)) {
      files.emplace_back(name, *file);
    }
  }
  if (errno != 0) {
    throw os_error("list", folder);
  }
  return files;
}

FolderListing Disk::list_again(std::string_view folder, FolderListing earlier) {
  const int descriptor = cursor_->enter(folder, Missing::kLeave);
  if (descriptor < 0) {
    return {};
  }
  struct stat status {};
  if (fstat(descriptor, &status) != 0) {
    throw os_error("examine", folder);
  }
  const Stamp stamp = describe(status).stamp;

  const auto examine_again = [&](std::pair<std::string, DiskFile>& named) {
    auto& [name, file] = named;
    const auto now = file.is_folder() ? file : examine_in(descriptor, folder, name.c_str());
    file = now.value_or(file);
    return now.has_value();
  };
  if (earlier.names_stamp == stamp && std::ranges::all_of(earlier.files, examine_again)) {
    return earlier;
  }
  // This is decided before the names are read, so that no change can fall in between.
  const bool is_sure = is_from_an_earlier_tick(stamp) && stamps_its_folders(descriptor);
  return {list(folder), is_sure ? std::optional(stamp) : std::nullopt};
}

}  // namespace flr
