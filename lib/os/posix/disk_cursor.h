// Finds a path below a root one folder at a time, so that no symlink is ever followed.
#pragma once

#include <fcntl.h>

#include <cerrno>

#include "lib/os/disk.h"
#include "lib/os/posix/native.h"

namespace flr {

inline constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

inline bool means_absent(int error) {
  return error == ENOENT || error == ENOTDIR || error == ELOOP;
}

// What to do about a folder on the way that does not exist.
enum class Missing { kLeave, kMake };

class Disk::Cursor {
 public:
  // A name inside an open folder, as the disk spells it. `folder` is -1 if that folder is absent.
  // It is valid until the cursor's next call.
  struct Place {
    int folder;
    std::string name;
  };

  explicit Cursor(std::shared_ptr<const File> root) : root_(std::move(root)) {}

  // Returns the folder's descriptor, or -1 if it is absent.
  int enter(std::string_view folder, Missing missing);
  Place locate(std::string_view path, Missing missing = Missing::kLeave);
  // `flags` and `permissions` are those of open(2).
  File open(std::string_view path, int flags, Missing missing = Missing::kLeave,
            mode_t permissions = 0);

  void close_folders() { chain_.clear(); }
  [[nodiscard]] const std::shared_ptr<const File>& root() const { return root_; }

 private:
  const std::shared_ptr<const File> root_;
  std::vector<File> chain_;  // Open folders from the root down, each under its own name.
};

}  // namespace flr
