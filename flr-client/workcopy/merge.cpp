#include "flr-client/workcopy/merge.h"

#include "flr-client/workcopy/merge_base.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/outside_view.h"
#include "flr-client/workcopy/update.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"
#include "lib/remote/sending.h"

namespace flr::client {
namespace {

Incoming what_they_bring(MergeSides sides, Incoming::Kind kind, const std::string& label) {
  Incoming incoming{.kind = kind, .sides = std::move(sides), .label = label};
  std::map<std::string, Sides>& paths = incoming.sides.paths;
  for (auto path = paths.begin(); path != paths.end();) {
    const auto file = path++;
    if (file->second.theirs == file->second.base) {
      incoming.only_mine.insert(incoming.only_mine.end(), paths.extract(file));
    }
  }
  return incoming;
}

// Whether anything is left in a folder after the replay's changes.
bool has_folder_after(const Server& server, const Replay& replay, const std::string& folder) {
  std::map<std::string, Entry> files = files_at(server, replay.from, {folder});
  for (const Change& change : replay.changes) {
    if (change.after && is_within(change.path, folder)) {
      files[change.path] = *change.after;
    } else {
      files.erase(change.path);
    }
  }
  files.erase(folder);
  return !files.empty();
}

}  // namespace

MergeReport start_merge(WorkingCopy& copy, const api::Revision& theirs, const std::string& name) {
  Position position = copy.position();
  LineMerger lines(copy, {position.revision, theirs.number});
  MergeSides sides = sides_of_revisions(copy.server(), lines, position.revision, theirs.number);
  OutsideView outside;
  if (!position.view.is_everything()) {
    outside = merge_outside(copy, lines, sides, theirs.number);
  }

  Incoming incoming = what_they_bring(std::move(sides), Incoming::Kind::kMerge, name);
  incoming.they_have_folder = folder_test(copy.server(), theirs.number);
  std::erase_if(incoming.sides.paths,
                [&](const auto& path) { return !position.view.contains(path.first); });
  Plan plan(copy, "merge");
  MergeReport report = plan_incoming(copy, plan, lines, std::move(incoming));
  report.outside_view = outside.changes.size();
  report.followed.merge(outside.followed);
  position.merging = theirs.number;
  position.merging_id = theirs.id;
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
  LineMerger lines(copy, {position.revision, position.merging});
  OutsideView outside = merge_outside(
      copy, lines, sides_of_revisions(copy.server(), lines, position.revision, position.merging),
      position.merging);
  for (const Entry& entry : outside.made) {
    const std::string text = lines.contents().read(entry);
    remote::send_objects(copy.server().session(), {{{entry.id, text}}});
  }
  return std::move(outside.changes);
}

MergeReport replay_changes(WorkingCopy& copy, const Replay& replay) {
  Position position = copy.position();
  const Server& server = copy.server();
  const auto mine = remote::compare_for_merge(server.session(), replay.from, position.shown());
  Incoming incoming = what_they_bring(
      MergeSides::of(mine, replay.changes),
      replay.is_pick ? Incoming::Kind::kPick : Incoming::Kind::kReplay, replay.label);
  incoming.they_have_folder = [&](const std::string& folder) {
    return has_folder_after(server, replay, folder);
  };
  for (const auto& [path, sides] : incoming.sides.paths) {
    require_in_view(copy, position.view, path, "cannot change");
  }
  LineMerger lines(copy, {position.shown(), replay.from});
  Plan plan(copy, replay.command);
  MergeReport report = plan_incoming(copy, plan, lines, std::move(incoming));
  if (!report.is_empty() && !replay.draft.empty()) {
    position.draft += (position.draft.empty() ? "" : "\n\n") + replay.draft;
  }
  if (!report.is_empty() && replay.backs_out) {
    position.backs_out.push_back(replay.backs_out);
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
