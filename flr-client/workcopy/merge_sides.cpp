#include "flr-client/workcopy/merge_sides.h"

#include "flr-client/workcopy/line_merge.h"
#include "lib/api/branch_calls.h"
#include "lib/api/reading.h"

namespace flr::client {
namespace {

// A tree that may be no revision's: one revision's, with some changes on top.
struct Snapshot {
  std::uint64_t revision = 0;
  std::map<std::string, Change> changes;
};

class BaseFinder {
 public:
  BaseFinder(const Server& server, Contents& contents) : server_(server), contents_(contents) {}

  // `mine` is the merge of `my_revisions`.
  MergeSides sides(const Snapshot& mine, const std::vector<std::uint64_t>& my_revisions,
                   std::uint64_t theirs) {
    const Snapshot base = merge_all(server_.call(api::MergeBases{my_revisions, {theirs}}).bases);
    return MergeSides::of(difference(base, mine), difference(base, {theirs}));
  }

 private:
  std::vector<Change> difference(const Snapshot& from, const Snapshot& to) {
    std::map<std::string, Change> by_path;
    for (const Change& change : api::compare_all(server_.session(), from.revision, to.revision)) {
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

  Snapshot merge_all(const std::vector<std::uint64_t>& revisions) {
    Snapshot merged{revisions.empty() ? 0 : revisions[0]};
    for (auto next = revisions.begin() + (revisions.empty() ? 0 : 1); next != revisions.end();
         ++next) {
      const MergeSides both = sides(merged, {revisions.begin(), next}, *next);
      for (const auto& [path, file] :
           merge_trees(both.paths, both.my_renames, both.their_renames)) {
        const Sides& here = both.paths.at(path);
        if (const auto result = base_version(file, here); result != here.mine) {
          merged.changes.try_emplace(path, Change{path, here.mine}).first->second.after = result;
        }
      }
    }
    return merged;
  }

  // A conflict stays in the base, as marked text or as the older version. Then it comes up again
  // only if the two sides settled it differently.
  std::optional<Entry> base_version(const Merged& file, const Sides& here) {
    if (file.conflict != ConflictKind::kNone) {
      return here.base;
    }
    if (!file.needs_content_merge) {
      return file.result;
    }
    const auto merged = merge_committed_lines(contents_, file.sides);
    return merged ? contents_.add(file.result->mode, merged->text) : file.sides.base;
  }

  const Server& server_;
  Contents& contents_;
};

// Whether the file that `revision` has at `path` was made from `version`, after parting from
// `other`.
bool was_made_from(const Server& server, std::uint64_t revision, const std::string& path,
                   const Entry& version, std::uint64_t other) {
  for (const api::VersionInfo& info : server.call(api::FileVersions{revision, path}).versions) {
    if (info.version.entry == version) {
      const std::vector own = {info.version.revision};
      return server.call(api::MergeBases{own, {other}}).bases != own;
    }
  }
  return false;
}

// After a cherry-pick, one side may have gone on from the very version that the other still has.
// That is no conflict, and a lock was granted on that understanding.
void prefer_shared_version(const Server& server, Contents& contents, const std::string& path,
                           Sides& file, std::uint64_t mine, std::uint64_t theirs) {
  if (!file.mine || !file.theirs || file.mine == file.theirs || file.base == file.mine ||
      file.base == file.theirs) {
    return;
  }
  const bool mine_is_later = was_made_from(server, mine, path, *file.theirs, theirs);
  if (mine_is_later == was_made_from(server, theirs, path, *file.mine, mine)) {
    return;
  }
  const auto merged = merge_committed_lines(contents, file);
  if (!merged || merged->has_conflicts) {
    file.base = mine_is_later ? file.theirs : file.mine;
  }
}

}  // namespace

MergeSides MergeSides::of(const std::vector<Change>& mine, const std::vector<Change>& theirs) {
  MergeSides sides{.my_renames = renames_in(mine), .their_renames = renames_in(theirs)};
  for (const Change& change : mine) {
    sides.paths[change.path] = {change.before, change.after, change.before};
  }
  for (const Change& change : theirs) {
    Sides& file = sides.paths.try_emplace(change.path, Sides{.mine = change.before}).first->second;
    file.base = change.before;
    file.theirs = change.after;
  }
  return sides;
}

MergeSides sides_of_revisions(const Server& server, Contents& contents, std::uint64_t mine,
                              std::uint64_t theirs) {
  MergeSides sides = BaseFinder(server, contents).sides({mine}, {mine}, theirs);
  for (auto& [path, file] : sides.paths) {
    prefer_shared_version(server, contents, path, file, mine, theirs);
  }
  return sides;
}

}  // namespace flr::client
