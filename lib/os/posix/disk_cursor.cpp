#include "lib/os/posix/disk_cursor.h"

#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr {
namespace {

std::string spelling_on_disk(int folder, std::string_view name) {
  if (!is_ascii(name)) {
    struct stat status {};
    for (const std::string& spelling : {std::string(name), composed(name), decomposed(name)}) {
      if (fstatat(folder, spelling.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
        return spelling;
      }
    }
  }
  return std::string(name);
}

}  // namespace

int Disk::Cursor::enter(std::string_view folder, Missing missing) {
  int descriptor = descriptor_of(*root_);
  std::size_t depth = 0;
  for (const std::string_view name : split(folder, '/')) {
    if (depth >= chain_.size() || chain_[depth].name() != name) {
      chain_.resize(depth);
      const std::string spelled = spelling_on_disk(descriptor, name);
      int next = openat(descriptor, spelled.c_str(), kFolderFlags);
      if (next < 0 && errno == ENOENT && missing == Missing::kMake &&
          (mkdirat(descriptor, spelled.c_str(), 0777) == 0 || errno == EEXIST)) {
        next = openat(descriptor, spelled.c_str(), kFolderFlags);
      }
      if (next < 0 && missing == Missing::kLeave && means_absent(errno)) {
        return -1;
      }
      if (next < 0) {
        throw os_error("open the folder", {folder.begin(), name.end()});
      }
      chain_.push_back(NativeFile::adopt(next, std::string(name)));
    }
    descriptor = descriptor_of(chain_[depth++]);
  }
  return descriptor;
}

Disk::Cursor::Place Disk::Cursor::locate(std::string_view path, Missing missing) {
  const int folder = enter(parent_path(path), missing);
  if (folder < 0) {
    errno = ENOENT;
    return {folder};
  }
  return {folder, path.empty() ? "." : spelling_on_disk(folder, base_name(path))};
}

File Disk::Cursor::open(std::string_view path, int flags, Missing missing, mode_t permissions) {
  // Without O_NONBLOCK, a pipe that has just taken the file's place would hang us.
  flags |= O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK;
  const Place place = locate(path, missing);
  const int descriptor =
      place.folder < 0 ? -1 : openat(place.folder, place.name.c_str(), flags, permissions);
  if (descriptor < 0) {
    throw os_error((flags & O_CREAT) != 0 ? "create" : "open", path);
  }
  return NativeFile::adopt(descriptor, std::string(path));
}

}  // namespace flr
