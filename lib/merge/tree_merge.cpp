#include "lib/merge/tree_merge.h"

#include "lib/content/entry.h"
#include "lib/merge/rename_merge.h"

namespace flr {
namespace {

// Both sides have the file, and differ. The run bit merges apart from the content.
void merge_file(Merged& file) {
  const auto& [base, mine, theirs] = file.sides;
  file.result = mine;
  if (!mine->is_regular() || !theirs->is_regular()) {
    file.needs_content_merge = true;
    return;
  }
  if (base && base->id == mine->id) {
    file.result = theirs;
  } else {
    file.needs_content_merge = mine->id != theirs->id && (!base || base->id != theirs->id);
  }
  const Mode base_mode = base && base->is_regular() ? base->mode : Mode::kFile;
  file.result->mode = mine->mode == base_mode ? theirs->mode : mine->mode;
}

void decide(Merged& file) {
  const auto& [base, mine, theirs] = file.sides;
  // Both names of a file that was renamed twice get its merged content.
  if (file.conflict != ConflictKind::kNone && file.conflict != ConflictKind::kRenamedTwice) {
    file.result = mine ? mine : theirs;
  } else if (mine == theirs || theirs == base) {
    file.result = mine;
  } else if (mine == base) {
    file.result = theirs;
  } else if (mine && theirs) {
    merge_file(file);
  } else {
    file.conflict = mine ? ConflictKind::kDeletedByThem : ConflictKind::kDeletedByMe;
    file.result = mine ? mine : theirs;
  }
}

bool has_files_below(const MergedPaths& paths, const std::string& path) {
  const std::string prefix = path + '/';
  for (auto below = paths.lower_bound(prefix);
       below != paths.end() && below->first.starts_with(prefix); ++below) {
    if (below->second.result) {
      return true;
    }
  }
  return false;
}

}  // namespace

MergedPaths merge_trees(const MergeSides& sides) {
  MergedPaths merged = follow_renames(sides);
  for (auto& [path, file] : merged) {
    decide(file);
  }
  for (auto& [path, file] : merged) {
    if (file.result && has_files_below(merged, path)) {
      file.conflict = ConflictKind::kFileOrFolder;
    }
  }
  return merged;
}

}  // namespace flr
