// The files below one folder.
//
// No operation follows a symlink, in any part of a path, so none can reach outside the folder.
// On Linux, a name that is absent is also tried in its other Unicode spellings, as some disks do.
// On Windows a name is absent unless it is spelled exactly right, so no file is ever reached
// through another's name. There, what another program keeps open fails with kBusy after a short
// wait. Threads: one at a time, because it keeps the last folder open. A copy is independent.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/content/entry.h"
#include "lib/os/file.h"
#include "lib/os/local_path.h"

namespace flr {

struct FolderListing {
  std::vector<std::pair<std::string, DiskFile>> files;  // By name, in no order.
  // The folder's own stamp, if that is sure to change when a name comes or goes.
  std::optional<Stamp> names_stamp;
};

class Disk {
 public:
  explicit Disk(const LocalPath& root);
  Disk(const Disk& other);
  ~Disk();

  // Returns nullopt if the path is absent, or lies below something that is not a folder.
  std::optional<DiskFile> examine(std::string_view path);
  // Whether both paths exist, and lead to one file or folder.
  bool is_same_file(std::string_view first, std::string_view second);
  // Where names ignore case: the path with as much of it as exists spelled as the disk has it.
  std::string spelling_of(std::string_view path);
  // In no order. Empty if the folder is absent.
  std::vector<std::pair<std::string, DiskFile>> list(std::string_view folder);
  // The same, but quicker while the folder has the `names_stamp` of an earlier listing: only the
  // files named there are examined. Of those, `earlier` need only say which are folders.
  FolderListing list_again(std::string_view folder, FolderListing earlier);

  // A regular file. For a large one, first waits for a write that is under way to end.
  File open(std::string_view path);
  // Compares two files or symlinks of any size.
  bool have_same_content(std::string_view first, std::string_view second);
  // A file's bytes, up to kMaxTextBytes, or a symlink's target.
  std::string read(std::string_view path, Mode mode);

  // These three make missing folders. The first two fail if the path exists.
  File create(std::string_view path, Mode mode);
  void write(std::string_view path, Mode mode, std::string_view content);
  // Across file systems it copies, syncs, and then removes, so a crash may leave both names.
  void move(std::string_view from, std::string_view to);
  // Copies a file or symlink to a path that does not exist. `advance` gets each step's bytes.
  void copy(std::string_view from, std::string_view to, Mode mode,
            const std::function<void(std::uint64_t)>& advance);
  // Makes a folder durable, with all that is in it and its own path.
  void sync_below(const std::string& folder);
  // For a regular file. Returns its stamp afterwards.
  Stamp set_writable(std::string_view path, bool is_writable);
  // Opens what create() made.
  File reopen(std::string_view path);

  // Also makes the folders above it. Returns false if something else has one of those names, or
  // the disk cannot hold one.
  bool make_folder(std::string_view folder);

  void remove(std::string_view path);
  // Also removes each folder above it that this leaves empty.
  void remove_with_empty_folders(std::string_view path);
  // Removes the folder if it holds nothing but empty folders. Returns whether it did.
  bool remove_if_no_files(std::string_view folder);
  // Removes the folder if it is empty. Returns whether it did.
  bool remove_if_empty(std::string_view folder);

  // Call after anything else has moved or removed folders.
  void forget_folders();

  // The ctime that a file changed now would get, after waiting a few milliseconds at most for that
  // to pass `ctime`. Only for the root of a working copy.
  std::int64_t clock_after(std::int64_t ctime);

 private:
  // Finds paths, and keeps the folders that lead to the last one open. Each system defines it.
  class Cursor;

  // The ctime that a file changed now would get.
  std::int64_t clock();
  // Moves to another file system.
  void move_across(const std::string& from, const std::string& to);

  std::unique_ptr<Cursor> cursor_;
};

}  // namespace flr
