#include "flr-client/workcopy/merge.h"

#include <set>

#include "flr-client/workcopy/line_merge.h"
#include "flr-client/workcopy/merge_sides.h"
#include "flr-client/workcopy/new_names.h"
#include "lib/api/reading.h"
#include "lib/api/sending.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"

namespace flr::client {
namespace {

// The paths that they changed, and my new names for those.
Incoming what_they_bring(const MergeSides& sides, const std::string& label) {
  Incoming incoming{.renames = sides.their_renames, .label = label, .moves_bases = false};
  for (const auto& [path, file] : sides.paths) {
    if (file.theirs != file.base) {
      incoming.paths.emplace(path, file);
    }
  }
  for (const auto& [from, to] : sides.my_renames) {
    if (incoming.paths.contains(from)) {
      incoming.my_renames.emplace(from, to);
      incoming.paths.emplace(to, sides.paths.at(to));
    }
  }
  return incoming;
}

// A file that one side moved into or out of the view, and the other changed, has to be merged in
// one piece. This finds the outer ends of those.
void find_crossings(const MergeSides& sides, const View& view, std::set<std::string>& found) {
  for (const auto& [renames, other] : {std::pair(&sides.my_renames, &Sides::theirs),
                                       std::pair(&sides.their_renames, &Sides::mine)}) {
    for (const auto& [from, to] : *renames) {
      const auto source = sides.paths.find(from);
      if (view.contains(from) == view.contains(to) || source == sides.paths.end()) {
        continue;
      }
      const Sides& moved = sides.paths.at(to);
      if (source->second.*other != source->second.base && moved.mine != moved.theirs) {
        found.insert(view.contains(from) ? to : from);
      }
    }
  }
}

Error conflicts_outside(WorkingCopy& copy, const std::set<std::string>& paths) {
  constexpr std::size_t kMostNamed = 50;
  std::string names;
  std::string options;
  auto path = paths.begin();
  for (std::size_t named = 0; path != paths.end() && named < kMostNamed; ++path, ++named) {
    names += (names.empty() ? "" : ", ") + quote(*path);
    options += " --add " + copy.pasteable(*path);
  }
  const bool is_under_way = copy.position().merging != 0;
  return {Code::kConflict,
          fmt::format("the merge has {} outside this working copy's view",
                      count_of(paths.size(), "conflict")),
          fmt::format("both sides changed {}{}", names, path == paths.end() ? "" : " and more"),
          fmt::format("nothing was changed; {}widen the view and merge again: flr view{}",
                      is_under_way ? "run 'flr merge --abort', then " : "", options)};
}

// Nothing if the lines conflict, or the file is too large to be merged away from the disk.
std::optional<Entry> merge_in_memory(Contents& contents, const Merged& file) {
  const auto& [base, mine, theirs] = file.sides;
  if (std::max({base.value_or(Entry()).size, mine->size, theirs->size}) > kSmallFileBytes) {
    return std::nullopt;
  }
  const auto merged = merge_committed_lines(contents, file.sides);
  if (!merged || merged->has_conflicts || merged->text.size() > kSmallFileBytes) {
    return std::nullopt;
  }
  return contents.add(file.result->mode, merged->text);
}

struct OutsideView {
  std::vector<Change> changes;
  std::vector<Entry> made;  // Merged text, which the server lacks.
};

OutsideView merge_outside(WorkingCopy& copy, Contents& contents, const MergeSides& sides) {
  const View view = copy.position().view;
  OutsideView outside;
  std::set<std::string> conflicts;
  find_crossings(sides, view, conflicts);
  for (auto& [path, file] : merge_trees(sides.paths, sides.my_renames, sides.their_renames)) {
    if (view.contains(path)) {
      continue;
    }
    const auto result = file.needs_content_merge ? merge_in_memory(contents, file) : file.result;
    if (file.conflict != ConflictKind::kNone || (file.needs_content_merge && !result)) {
      conflicts.insert({path, file.my_path});
    } else if (const auto& mine = sides.paths.at(path).mine; result != mine) {
      outside.changes.push_back({path, mine, result, file.my_path == path ? "" : file.my_path});
      if (file.needs_content_merge) {
        outside.made.push_back(*result);
      }
    }
  }
  std::erase_if(conflicts, [&](const std::string& path) { return view.contains(path); });
  if (!conflicts.empty()) {
    throw conflicts_outside(copy, conflicts);
  }
  return outside;
}

}  // namespace

MergeReport start_merge(WorkingCopy& copy, std::uint64_t revision, const std::string& name) {
  Position position = copy.position();
  Contents contents(copy);
  const MergeSides sides = sides_of_revisions(copy.server(), contents, position.revision, revision);
  const std::size_t outside =
      position.view.is_everything() ? 0 : merge_outside(copy, contents, sides).changes.size();

  Incoming incoming = what_they_bring(sides, name);
  std::erase_if(incoming.paths,
                [&](const auto& path) { return !position.view.contains(path.first); });
  Plan plan(copy, "merge");
  MergeReport report = plan_incoming(copy, plan, contents, std::move(incoming));
  report.outside_view = outside;
  position.merging = revision;
  position.draft = fmt::format("Merge {} into {}", name, position.branch);
  plan.apply(position);
  return report;
}

std::vector<Change> merge_outside_view(WorkingCopy& copy) {
  // This is worked out anew, since an update may have come between the merge and its commit.
  const Position position = copy.position();
  if (position.merging == 0 || position.view.is_everything()) {
    return {};
  }
  Contents contents(copy);
  OutsideView outside = merge_outside(
      copy, contents,
      sides_of_revisions(copy.server(), contents, position.revision, position.merging));
  for (const Entry& entry : outside.made) {
    const std::string text = contents.read(entry);
    api::send_objects(copy.server().session(), {{{entry.id, text}}});
  }
  return std::move(outside.changes);
}

MergeReport replay_changes(WorkingCopy& copy, const Replay& replay) {
  Position position = copy.position();
  const auto mine = api::compare_all(copy.server().session(), replay.from, position.revision);
  Incoming incoming = what_they_bring(MergeSides::of(mine, replay.changes), replay.label);
  for (const auto& [path, sides] : incoming.paths) {
    require_in_view(copy, position.view, path, "cannot change");
  }
  Contents contents(copy);
  Plan plan(copy, replay.command);
  MergeReport report = plan_incoming(copy, plan, contents, std::move(incoming));
  if (!report.is_empty() && !replay.draft.empty()) {
    position.draft += (position.draft.empty() ? "" : "\n\n") + replay.draft;
  }
  plan.apply(position);
  return report;
}

void require_no_merge(WorkingCopy& copy, std::string_view action) {
  if (const std::uint64_t merging = copy.position().merging; merging != 0) {
    throw Error(Code::kConflict, fmt::format("cannot {}", action),
                fmt::format("the merge of revision {} is not committed", merging),
                "finish it with 'flr commit', or call it off with 'flr merge --abort'");
  }
}

}  // namespace flr::client
