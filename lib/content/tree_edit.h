// Makes a new tree from an old one and a list of changed files.
#pragma once

#include <span>
#include <vector>

#include "lib/content/tree.h"

namespace flr {

struct NewTree {
  Id id;
  std::string bytes;
  Id previous;  // The same folder's last listing: a good base for a delta.
};

struct EditedTree {
  Id root;
  std::vector<NewTree> trees;   // Each after those it names.
  std::vector<Change> folders;  // Every folder that was added, changed or emptied.
};

// Of a name with accents. History that comes from elsewhere may have a name in several.
enum class Spellings { kOnlyOne, kAny };

// `changes` have valid, distinct paths in byte order; only `after` is read. Emptied folders go,
// and so does a submodule in the way of a folder.
// Throws kConflict if a name would be both a file and a folder, or would differ from its neighbour
// only in Unicode spelling. Throws kTooLarge past kMaxTreeBytes.
EditedTree edit_tree(TreeSource& source, const Id& root, std::span<const Change> changes,
                     Spellings spellings = Spellings::kOnlyOne);

}  // namespace flr
