#include "lib/merge/merge_base.h"

#include <map>
#include <set>

#include "lib/api/branch_calls.h"
#include "lib/api/history_calls.h"
#include "lib/api/merge_calls.h"
#include "lib/base/pages.h"
#include "lib/content/entry.h"
#include "lib/merge/tree_merge.h"
#include "lib/remote/reading.h"
#include "lib/remote/session.h"

namespace flr {
namespace {

// A tree that may be no revision's: one revision's, with some changes on top.
struct Snapshot {
  std::uint64_t revision = 0;
  std::map<std::string, Change> changes;
};

class BaseFinder {
 public:
  BaseFinder(const remote::Session& session, LineMerger& lines)
      : session_(session), lines_(lines) {}

  // `mine` is the merge of `my_revisions`.
  MergeSides sides(const Snapshot& mine, const std::vector<std::uint64_t>& my_revisions,
                   std::uint64_t theirs) {
    const Snapshot& base = merge_all(session_.call(api::MergeBases{my_revisions, {theirs}}).bases);
    return MergeSides::of(difference(base, mine), difference(base, {theirs}));
  }

 private:
  std::vector<Change> difference(const Snapshot& from, const Snapshot& to) {
    std::map<std::string, Change> by_path;
    for (const Change& change : remote::compare_for_merge(session_, from.revision, to.revision)) {
      by_path.emplace(change.path, change);
    }
    const auto change_at = [&](const Change& on_top) -> Change& {
      const Change none{on_top.path, on_top.before, on_top.before};
      return by_path.try_emplace(on_top.path, none).first->second;
    };
    for (const auto& [path, on_top] : from.changes) {
      change_at(on_top).before = on_top.after;
    }
    for (const auto& [path, on_top] : to.changes) {
      change_at(on_top).after = on_top.after;
    }
    std::vector<Change> changes;
    for (auto& [path, change] : by_path) {
      if (change.before != change.after) {
        changes.push_back(std::move(change));
      }
    }
    return changes;
  }

  // Branches that keep merging each other lead to the same bases on ever more ways.
  const Snapshot& merge_all(const std::vector<std::uint64_t>& revisions) {
    if (const auto known = merges_.find(revisions); known != merges_.end()) {
      return known->second;
    }
    Snapshot merged{revisions.empty() ? 0 : revisions[0]};
    for (auto next = revisions.begin() + (revisions.empty() ? 0 : 1); next != revisions.end();
         ++next) {
      const MergeSides both = sides(merged, {revisions.begin(), next}, *next);
      for (const auto& [path, file] : merge_trees(both)) {
        const Sides& here = both.paths.at(path);
        if (const auto result = base_version(path, file, here); result != here.mine) {
          merged.changes.try_emplace(path, Change{path, here.mine}).first->second.after = result;
        }
      }
    }
    return merges_[revisions] = std::move(merged);
  }

  // A conflict stays in the base, as marked text or as the older version. Then it comes up again
  // only if the two sides settled it differently.
  std::optional<Entry> base_version(const std::string& path, const Merged& file,
                                    const Sides& here) {
    if (file.conflict != ConflictKind::kNone) {
      return here.base;
    }
    if (!file.needs_content_merge) {
      return file.result;
    }
    const auto merged = lines_.merge_committed(path, file);
    return merged ? lines_.contents().add(file.result->mode, merged->text) : file.sides.base;
  }

  const remote::Session& session_;
  LineMerger& lines_;
  std::map<std::vector<std::uint64_t>, Snapshot> merges_;
};

// The paths, of these, whose version `revision` has had since it parted from `other`.
std::set<std::string> paths_with_version(const remote::Session& session, std::uint64_t revision,
                                         std::uint64_t other,
                                         const std::vector<api::FileVersion>& versions) {
  std::set<std::string> paths;
  for (const auto page : pages_of(versions, api::kPageItems)) {
    const auto had =
        session.call(api::HadVersions{revision, other, {page.begin(), page.end()}}).paths;
    paths.insert(had.begin(), had.end());
  }
  return paths;
}

// After a cherry-pick, one side may have gone on from the very version that the other still has.
// That is no conflict, and a lock was granted on that understanding.
void prefer_shared_versions(const remote::Session& session, LineMerger& lines, MergeSides& sides,
                            std::uint64_t mine, std::uint64_t theirs) {
  std::vector<api::FileVersion> my_versions;
  std::vector<api::FileVersion> their_versions;
  for (const auto& [path, file] : sides.paths) {
    if (file.mine && file.theirs && file.mine != file.theirs && file.base != file.mine &&
        file.base != file.theirs && !sides.my_renames.all.contains(path) &&
        !sides.their_renames.all.contains(path)) {
      my_versions.push_back({path, *file.mine});
      their_versions.push_back({path, *file.theirs});
    }
  }
  const auto mine_is_later = paths_with_version(session, mine, theirs, their_versions);
  const auto theirs_is_later = paths_with_version(session, theirs, mine, my_versions);
  for (const auto& [path, version] : my_versions) {
    if (mine_is_later.contains(path) == theirs_is_later.contains(path)) {
      continue;
    }
    Sides& file = sides.paths.at(path);
    const auto merged =
        lines.merge_committed(path, {.sides = file, .my_path = path, .their_path = path});
    if (!merged || merged->has_conflicts) {
      file.base = mine_is_later.contains(path) ? file.theirs : file.mine;
    }
  }
}

}  // namespace

MergeSides sides_of_revisions(LineMerger& lines, std::uint64_t mine, std::uint64_t theirs) {
  const remote::Session& session = lines.contents().session();
  MergeSides sides = BaseFinder(session, lines).sides({mine}, {mine}, theirs);
  prefer_shared_versions(session, lines, sides, mine, theirs);
  return sides;
}

}  // namespace flr
