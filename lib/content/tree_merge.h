// Decides, path by path, what a three-way merge of files gives. Content is the caller's to merge.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "lib/content/entry.h"

namespace flr {

// Working copies store these numbers.
enum class ConflictKind : std::uint8_t {
  kNone = 0,
  kText = 1,           // Both changed the same lines.
  kWholeFile = 2,      // Both changed a file that cannot be merged by lines.
  kDeletedByThem = 3,  // I changed or renamed it.
  kDeletedByMe = 4,    // They changed or renamed it.
  kRenamedTwice = 5,   // Each side gave it another name. Both names get this conflict.
  kFileOrFolder = 6,   // One side has a file here, and the other a folder.
};

struct Sides {
  std::optional<Entry> base;
  std::optional<Entry> mine;
  std::optional<Entry> theirs;
};

struct Merged {
  // The versions of this file, which renames may have brought here from other paths.
  Sides sides;
  std::string my_path;  // Where `sides.mine` is now.
  // What the path should hold. In a conflict: mine, or theirs if I have none. Where a file stands
  // against a folder, the file, which the caller must put elsewhere.
  std::optional<Entry> result;
  // Both changed the content, so `result` is mine, in the merged mode, until the caller merges it.
  bool needs_content_merge = false;
  ConflictKind conflict = ConflictKind::kNone;
};

// `paths` must hold every path that they changed and both ends of every rename. To find files that
// stand against folders it must also hold my files above and below those.
std::map<std::string, Merged> merge_trees(const std::map<std::string, Sides>& paths,
                                          const Renames& my_renames, const Renames& their_renames);

}  // namespace flr
