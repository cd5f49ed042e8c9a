// The files below one folder.
//
// No operation follows a symlink, in any part of a path, so none can reach outside the folder.
// A name that is absent is also tried in its other Unicode spellings, as some disks do themselves.
// Threads: one at a time, because it keeps the last folder open. A copy is independent.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include "lib/base/file.h"
#include "lib/content/entry.h"

namespace flr::client {

// Changes whenever a file does: nobody can set a ctime back.
struct Stamp {
  std::uint64_t size = 0;
  std::int64_t mtime = 0;  // Nanoseconds.
  std::int64_t ctime = 0;
  std::uint64_t inode = 0;

  bool operator==(const Stamp&) const = default;
};

struct DiskFile {
  Mode mode = Mode::kFile;
  Stamp stamp;
  bool is_special = false;  // A device, pipe or socket, which FLR cannot store.
  bool is_writable = true;

  [[nodiscard]] bool is_folder() const { return mode == Mode::kFolder; }
  [[nodiscard]] bool is_storable() const { return !is_folder() && !is_special; }
};

DiskFile examine_open(const File& file);

class Disk {
 public:
  explicit Disk(const std::filesystem::path& root);
  Disk(const Disk& other) : root_(other.root_) {}

  // Nothing if the path is absent, or lies below something that is not a folder.
  std::optional<DiskFile> examine(std::string_view path);
  // In no order. Empty if the folder is absent.
  std::vector<std::pair<std::string, DiskFile>> list(std::string_view folder);

  // A regular file. For a large one, waits out any write(2) that is under way.
  File open(std::string_view path);
  // Of two files or symlinks, of any size.
  bool have_same_content(std::string_view first, std::string_view second);
  // A file's bytes, up to kMaxTextBytes, or a symlink's target.
  std::string read(std::string_view path, Mode mode);

  // These three make missing folders. The first two fail if the path exists.
  File create(std::string_view path, Mode mode);
  void write(std::string_view path, Mode mode, std::string_view content);
  // To another file system it copies, syncs, and then removes, so a crash may leave both names.
  void move(std::string_view from, std::string_view to);
  // Of a file or symlink, to a path that does not exist. `advance` is told the bytes as they go.
  void copy(std::string_view from, std::string_view to, Mode mode,
            const std::function<void(std::uint64_t)>& advance);
  // Makes a folder durable, with all that is in it and its own path.
  void sync_below(const std::string& folder);
  // Of a regular file. Returns its stamp afterwards.
  Stamp set_writable(std::string_view path, bool is_writable);
  // Opens what create() made.
  File reopen(std::string_view path);

  void remove(std::string_view path);
  // Also removes each folder above it that this leaves empty.
  void remove_with_empty_folders(std::string_view path);
  // Removes the folder if it holds nothing but empty folders. Returns whether it did.
  bool remove_if_hollow(std::string_view folder);
  // Removes the folder if it is empty. Returns whether it did.
  bool remove_if_empty(std::string_view folder);

  // Call after anything else has moved or removed folders.
  void forget_folders() { chain_.clear(); }

  // The ctime that a file changed now would get, after waiting a few milliseconds at most for that
  // to pass `ctime`. Only for the root of a working copy.
  std::int64_t clock_after(std::int64_t ctime);

 private:
  // A name inside an open folder, as the disk spells it. `folder` is -1 if that is absent.
  struct Place {
    int folder;
    std::string name;
  };
  enum class Missing { kLeave, kMake };

  std::int64_t clock();
  void move_across(const std::string& from, const std::string& to);
  int enter(std::string_view folder, Missing missing);
  Place locate(std::string_view path, Missing missing = Missing::kLeave);
  File open_with(std::string_view path, int flags, Missing missing, mode_t permissions = 0);

  std::shared_ptr<const File> root_;
  std::vector<File> chain_;  // Open folders from the root down, each under its own name.
};

}  // namespace flr::client
