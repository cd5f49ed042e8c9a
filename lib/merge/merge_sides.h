// What a three-way merge of files starts from, and what it gives for one path.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/base/named_enum.h"
#include "lib/content/entry.h"

namespace flr {

// Working copies store these by their position, so add new ones at the end.
// clang-format off
FLR_NAMED_ENUM(ConflictKind,
  kNone,
  kText,           // Both changed the same lines.
  kWholeFile,      // Both changed a file that cannot be merged by lines.
  kDeletedByThem,  // They deleted a file that I changed or renamed.
  kDeletedByMe,    // I deleted a file that they changed or renamed.
  kRenamedTwice,   // Each side gave it another name. Both names get this conflict.
  kFileOrFolder,   // One side has a file here, and the other a folder.
  kGuessedRename   // One side changed it. The other deleted it, and added a similar file.
)
// clang-format on

struct Sides {
  std::optional<Entry> base;
  std::optional<Entry> mine;
  std::optional<Entry> theirs;
};

// The renames of one side, since the base.
struct SideRenames {
  Renames all;
  std::set<std::string> doubtful;  // The old names of those that are mere guesses.

  // Records the rename in `change`, unless its old name has one already.
  void add(const Change& change);
};

struct MergeSides {
  // Every path that they changed, and both ends of each rename that matters. To find files that
  // stand against folders it must also hold my files above and below those.
  std::map<std::string, Sides> paths;
  SideRenames my_renames;
  SideRenames their_renames;
  // Files that one side put into a folder that the other side moved, with their places in the new
  // folder. Both ends are among `paths`.
  Renames followers;

  // Both lists must be changes against the same base.
  static MergeSides of(const std::vector<Change>& mine, const std::vector<Change>& theirs);
};

struct Merged {
  // The versions of this file, which renames may have brought here from other paths.
  Sides sides;
  std::string my_path;     // Where `sides.mine` is now.
  std::string their_path;  // Where they have `sides.theirs`.
  // What the path should hold. In a conflict: mine, or theirs if I have none. Where a file stands
  // against a folder, the file, which the caller must put elsewhere.
  std::optional<Entry> result;
  // Both sides changed the content, which the caller must merge. Until then `result` is my version,
  // with the merged mode.
  bool needs_content_merge = false;
  ConflictKind conflict = ConflictKind::kNone;
  std::string guessed_path;  // For kGuessedRename: the similar file.
  std::string followed;      // If the file follows a moved folder: its path in the old folder.
};

using MergedPaths = std::map<std::string, Merged>;

}  // namespace flr
