// What a working copy knows about one path.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/base/named_enum.h"
#include "lib/content/entry.h"
#include "lib/merge/merge_sides.h"
#include "lib/os/disk_file.h"

namespace flr::client {

struct Conflict {
  ConflictKind kind = ConflictKind::kNone;
  std::optional<Entry> mine;
  std::optional<Entry> theirs;
  std::string beside;         // The file beside this one that holds the other version, if any does.
  std::optional<Entry> base;  // The version that both sides started from, if that is known.
  // For kGuessedRename, the similar file. For kRenamedTwice, the other name.
  std::string other_path;

  explicit operator bool() const { return kind != ConflictKind::kNone; }
  bool operator==(const Conflict&) const = default;
};

// A Conflict as a row holds it. Few rows have one and a command may hold every row, so it lies on
// the heap, where the row's copies share it.
class RowConflict {
 public:
  RowConflict() = default;
  RowConflict(Conflict conflict);

  // The result lasts until this object is next changed.
  const Conflict& operator*() const;
  const Conflict* operator->() const { return &**this; }
  // Gives this row a copy of its own to change.
  Conflict& edit();

  explicit operator bool() const { return held_ && *held_; }
  bool operator==(const RowConflict& other) const {
    return held_ == other.held_ || **this == *other;
  }

 private:
  std::shared_ptr<Conflict> held_;  // Null stands for Conflict().
};

// Why a tracked file is not on the disk, though nobody deleted it. The index stores the numbers.
enum class LeftOut : std::uint8_t {
  kNo = 0,
  kPurged = 1,  // The content of its version was purged.
  kName = 2     // This system cannot hold its name.
};

// A row of the index. The default is an untracked path, which has no row.
struct Tracked {
  std::optional<Entry> base;  // What the server has, as far as this copy knows.
  bool present = false;       // Whether the next commit should have this file.
  // Set if `base` is not from the working copy's revision. It is then from the copy's own commit,
  // made on top of revisions that it has yet to fetch, or it came back with work that was undone.
  bool ahead = false;
  // If the row is ahead: the revision that `base` is from, or 0 if that is not known.
  std::uint64_t base_revision = 0;
  // Set if the server has lost the version that the file was made from, so that `base` may be
  // another one.
  bool doubts_base = false;
  LeftOut left_out = LeftOut::kNo;
  std::optional<Entry> picked;  // Another branch's version, which a cherry-pick put here.
  std::string moved_from;
  RowConflict conflict;
  // What the file held when it had this stamp, so that it need not be read again. On a disk without
  // modes it also gives the file's mode. If the name is left out, it is what the file would hold.
  std::optional<Entry> seen;
  Stamp stamp;

  // The row of a file that is just as the server has it. Without a base, that of an untracked path.
  static Tracked clean(const std::optional<Entry>& base) {
    return {.base = base, .present = base.has_value()};
  }
  // This row without its uncommitted changes.
  [[nodiscard]] Tracked reverted() const {
    Tracked row = clean(base);
    row.take_base_of(*this);
    return row;
  }
  // Copies the base, and what is known of where it comes from.
  void take_base_of(const Tracked& other);
  void mark_ahead(std::uint64_t revision) {
    ahead = true;
    base_revision = revision;
  }
  [[nodiscard]] bool is_left_out() const { return left_out != LeftOut::kNo; }
  [[nodiscard]] bool needs_row() const { return base || present || ahead || conflict; }
  bool operator==(const Tracked&) const = default;
};

// How a path differs from what was committed. The JSON of the status has these names.
// clang-format off
FLR_NAMED_ENUM(FileStatus,
  kClean,
  kConflict,
  kOutdated,  // It has no changes, but is another revision's version, as after an undo.
  kMissing,   // It is tracked, but not on the disk.
  kDeleted,
  kRenamed,
  kAdded,
  kModified,
  kUntracked
)
// clang-format on

// One path, in the index and on the disk.
struct FileState {
  std::string path;
  Tracked row;
  std::optional<DiskFile> disk;
  std::optional<Entry> content;  // What the file on the disk holds, once that is known.
  bool stamp_is_safe = false;    // Any later edit is sure to change disk->stamp.
  bool ignored = false;
  bool is_outdated = false;  // Only the status operation sets this.

  [[nodiscard]] bool has_file() const { return disk && disk->is_storable(); }
  [[nodiscard]] bool is_missing() const { return row.present && !has_file() && !row.is_left_out(); }
  // Whether the row stands in for a file whose name the disk cannot hold.
  [[nodiscard]] bool is_unheld() const { return row.left_out == LeftOut::kName && !has_file(); }
  // What the file holds, or would hold if the disk took its name. Needs `content`.
  [[nodiscard]] std::optional<Entry> held() const;
  // What a commit would give this path. A missing file counts as unchanged. Needs `content`.
  [[nodiscard]] std::optional<Entry> working() const;
  [[nodiscard]] Change change() const { return {path, row.base, working(), row.moved_from}; }
  [[nodiscard]] FileStatus status() const;

  // Sets `content` from the row, if the stamp shows that the file has not changed since it was
  // read. On a disk without modes, it first gives the file the one that the row remembers.
  void recall_content();
  // Returns `base_row` with this file's content and stamp remembered in it, if the stamp can be
  // trusted.
  [[nodiscard]] Tracked with_seen(Tracked base_row) const;
};

// A kept empty folder that differs from what was committed.
struct FolderState {
  std::string path;
  FileStatus status = FileStatus::kAdded;  // Or kDeleted, or kMissing.
};

std::vector<std::string> paths_in(const std::vector<FileState>& files);

}  // namespace flr::client
