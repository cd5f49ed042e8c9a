#include "lib/content/tree_merge.h"

namespace flr {
namespace {

using MergedPaths = std::map<std::string, Merged>;
using Side = std::optional<Entry> Sides::*;

// Keeps the renames that this side's files really show: the old path gone, the new one added.
Renames real_renames(const MergedPaths& paths, const Renames& claimed, Side side) {
  Renames renames;
  for (const auto& [from, to] : claimed) {
    const auto old_place = paths.find(from);
    const auto new_place = paths.find(to);
    if (old_place == paths.end() || new_place == paths.end()) {
      continue;
    }
    const Sides& old_sides = old_place->second.sides;
    const Sides& new_sides = new_place->second.sides;
    if (old_sides.base && !(old_sides.*side) && !new_sides.base && new_sides.*side) {
      renames.emplace(from, to);
    }
  }
  return renames;
}

// One side renamed `from` to `to` and the `other` did not: bring all versions together at `to`.
void follow_rename(Merged& from, Merged& to, Side other) {
  // The other side put a different file there, so the two are compared as they lie.
  if (to.sides.*other && from.sides.*other) {
    return;
  }
  to.sides.base = from.sides.base;
  if (from.sides.*other) {
    to.sides.*other = from.sides.*other;
    to.my_path = other == &Sides::mine ? from.my_path : to.my_path;
  } else if (!(to.sides.*other)) {
    to.conflict = other == &Sides::mine ? ConflictKind::kDeletedByMe : ConflictKind::kDeletedByThem;
  }
  from.sides = {};
}

void follow_renames(MergedPaths& paths, const Renames& mine, const Renames& theirs) {
  for (const auto& [from, to] : theirs) {
    const auto also_mine = mine.find(from);
    if (also_mine == mine.end() || also_mine->second == to) {
      follow_rename(paths.at(from), paths.at(to), &Sides::mine);
      continue;
    }
    for (Merged* name : {&paths.at(to), &paths.at(also_mine->second)}) {
      if (!name->sides.mine || !name->sides.theirs) {
        name->conflict = ConflictKind::kRenamedTwice;
      }
    }
  }
  for (const auto& [from, to] : mine) {
    if (!theirs.contains(from)) {
      follow_rename(paths.at(from), paths.at(to), &Sides::theirs);
    }
  }
}

// Both sides have the file, and differ. The run bit merges apart from the content.
void merge_file(Merged& file) {
  const auto& [base, mine, theirs] = file.sides;
  file.result = mine;
  if (!mine->is_regular() || !theirs->is_regular()) {
    file.conflict = ConflictKind::kWholeFile;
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
  if (file.conflict != ConflictKind::kNone) {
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

MergedPaths merge_trees(const std::map<std::string, Sides>& paths, const Renames& my_renames,
                        const Renames& their_renames) {
  MergedPaths merged;
  for (const auto& [path, sides] : paths) {
    merged.emplace_hint(merged.end(), path, Merged{.sides = sides, .my_path = path});
  }
  follow_renames(merged, real_renames(merged, my_renames, &Sides::mine),
                 real_renames(merged, their_renames, &Sides::theirs));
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
