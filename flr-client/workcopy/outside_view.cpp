#include "flr-client/workcopy/outside_view.h"

#include <set>

#include "flr-client/workcopy/update.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/merge/folder_moves.h"

namespace flr::client {
namespace {

// A file that one side moved into or out of the view, and the other changed, has to be merged in
// one piece. So has one that follows its folder over that edge. This finds the outer ends of those.
void find_crossings(const MergeSides& sides, const View& view, std::set<std::string>& found) {
  for (const auto& [renames, other] : {std::pair(&sides.my_renames.all, &Sides::theirs),
                                       std::pair(&sides.their_renames.all, &Sides::mine)}) {
    for (const auto& [from, to] : *renames) {
      const auto source = sides.paths.find(from);
      const auto target = sides.paths.find(to);
      if (view.contains(from) == view.contains(to) || source == sides.paths.end() ||
          target == sides.paths.end()) {
        continue;
      }
      if (source->second.*other != source->second.base &&
          target->second.mine != target->second.theirs) {
        found.insert(view.contains(from) ? to : from);
      }
    }
  }
  for (const auto& [from, to] : sides.followers) {
    if (view.contains(from) != view.contains(to)) {
      found.insert(view.contains(from) ? to : from);
    }
  }
}

void add_committed_followers(const Server& server, MergeSides& sides, std::uint64_t mine,
                             std::uint64_t theirs) {
  std::vector<std::string> my_new_paths;
  std::vector<std::string> their_new_paths;
  for (const auto& [path, file] : sides.paths) {
    if (!file.base && file.mine.has_value() != file.theirs.has_value()) {
      (file.mine ? my_new_paths : their_new_paths).push_back(path);
    }
  }
  Followers found;
  find_followers(sides.my_renames.all, folder_test(server, mine), their_new_paths, found);
  find_followers(sides.their_renames.all, folder_test(server, theirs), my_new_paths, found);

  // A file that neither side changed may be in the way.
  std::vector<std::string> unchanged;
  for (const auto& [from, to] : found.moved) {
    if (sides.paths.try_emplace(to).second) {
      unchanged.push_back(to);
    }
  }
  for (const auto& [path, entry] : files_at(server, mine, unchanged)) {
    sides.paths[path] = {entry, entry, entry};
  }
  sides.followers = std::move(found.moved);
}

Error conflicts_outside(WorkingCopy& copy, const std::set<std::string>& paths) {
  constexpr std::size_t kMaxNamed = 50;
  std::string names;
  std::string options;
  auto path = paths.begin();
  for (std::size_t named = 0; path != paths.end() && named < kMaxNamed; ++path, ++named) {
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
std::optional<Entry> merge_in_memory(LineMerger& lines, const std::string& path,
                                     const Merged& file) {
  const auto& [base, mine, theirs] = file.sides;
  if (std::max({base.value_or(Entry()).size, mine->size, theirs->size}) > kSmallFileBytes) {
    return std::nullopt;
  }
  const auto merged = lines.merge_committed(path, file);
  if (!merged || merged->has_conflicts || merged->text.size() > kSmallFileBytes) {
    return std::nullopt;
  }
  return lines.contents().add(file.result->mode, merged->text);
}

// The name that the commit should record a file at `path` as coming from, if any.
std::string source_of(const std::string& path, const Merged& file) {
  const std::string& source = file.sides.mine ? file.my_path : file.their_path;
  return source == path ? "" : source;
}

}  // namespace

OutsideView merge_outside(WorkingCopy& copy, LineMerger& lines, MergeSides sides,
                          std::uint64_t theirs) {
  const Position position = copy.position();
  const View& view = position.view;
  add_committed_followers(copy.server(), sides, position.revision, theirs);
  OutsideView outside;
  std::set<std::string> conflicts;
  find_crossings(sides, view, conflicts);
  for (const auto& [path, file] : merge_trees(sides)) {
    if (view.contains(path)) {
      continue;
    }
    const auto result = file.needs_content_merge ? merge_in_memory(lines, path, file) : file.result;
    if (file.conflict != ConflictKind::kNone || (file.needs_content_merge && !result)) {
      conflicts.insert({path, file.my_path});
    } else if (const auto& mine = sides.paths.at(path).mine; result != mine) {
      outside.changes.push_back({path, mine, result, source_of(path, file)});
      if (file.needs_content_merge) {
        outside.made.push_back(*result);
      }
    }
    if (!file.followed.empty()) {
      outside.followed.emplace(file.followed, path);
    }
  }
  std::erase_if(conflicts, [&](const std::string& path) { return view.contains(path); });
  if (!conflicts.empty()) {
    throw conflicts_outside(copy, conflicts);
  }
  return outside;
}

}  // namespace flr::client
