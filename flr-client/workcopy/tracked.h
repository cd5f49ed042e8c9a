// What a working copy knows about one path.
#pragma once

#include "flr-client/os/disk.h"
#include "lib/content/tree_merge.h"

namespace flr::client {

struct Conflict {
  ConflictKind kind = ConflictKind::kNone;
  std::optional<Entry> mine;
  std::optional<Entry> theirs;
  std::string beside;  // Where the version that could not have the path was put, if anywhere.

  explicit operator bool() const { return kind != ConflictKind::kNone; }
  bool operator==(const Conflict&) const = default;
};

// A row of the index. The default is an untracked path, which has no row.
struct Tracked {
  std::optional<Entry> base;  // What the server has, as far as this copy knows.
  bool present = false;       // Whether the next commit should have this file.
  // `base` is not that of the copy's revision: it is from the copy's own commit, made on top of
  // revisions that it has yet to fetch, or came back with work that was undone.
  bool ahead = false;
  std::string moved_from;
  Conflict conflict;
  // What the file held when it had this stamp, so that it need not be read again.
  std::optional<Entry> seen;
  Stamp stamp;

  // A file just as the server has it, or else an untracked path.
  static Tracked clean(const std::optional<Entry>& base) {
    return {.base = base, .present = base.has_value()};
  }
  // This row without its uncommitted changes.
  [[nodiscard]] Tracked reverted() const {
    return {.base = base, .present = base.has_value(), .ahead = ahead};
  }
  [[nodiscard]] bool needs_row() const { return base || present || ahead || conflict; }
  bool operator==(const Tracked&) const = default;
};

// One path, in the index and on the disk.
struct FileState {
  std::string path;
  Tracked row;
  std::optional<DiskFile> disk;
  std::optional<Entry> content;  // Of the file on the disk, once that is known.
  bool stamp_is_safe = false;    // Any later edit is sure to change disk->stamp.
  bool ignored = false;

  [[nodiscard]] bool has_file() const { return disk && disk->is_storable(); }
  [[nodiscard]] bool is_missing() const { return row.present && !has_file(); }
  // What a commit would give this path. A missing file counts as unchanged. Needs `content`.
  [[nodiscard]] std::optional<Entry> working() const;
  [[nodiscard]] Change change() const { return {path, row.base, working(), row.moved_from}; }
  // "conflict", "missing", "deleted", "renamed", "added", "modified" or "untracked"; empty if
  // clean.
  [[nodiscard]] std::string_view state() const;

  // Takes `content` from the row, if the stamp vouches for it.
  void recall_content();
  // `base_row`, remembering this file's content where that is safe.
  [[nodiscard]] Tracked with_seen(Tracked base_row) const;
};

}  // namespace flr::client
