#include "flr-client/workcopy/update.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/my_side.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/merge/line_merge.h"
#include "lib/merge/merge_sides.h"
#include "lib/os/names.h"
#include "lib/remote/reading.h"

namespace flr::client {

namespace {

// From inside the view, a move out of it looks like a deletion, or like a change if another file
// has taken the name. An edit has to follow the file.
void check_no_edit_leaves_view(WorkingCopy& copy, const MergeReport& report, std::uint64_t target) {
  const Position from = copy.position();
  if (from.view.is_everything()) {
    return;
  }
  std::set<std::string> edited(report.conflicts.begin(), report.conflicts.end());
  edited.insert(report.merged.begin(), report.merged.end());
  // A file that I renamed is still known to the server by its old name.
  for (const FileState& file : copy.index().marked_rows()) {
    if (!file.row.moved_from.empty()) {
      edited.insert(file.row.moved_from);
    }
  }
  if (edited.empty()) {
    return;
  }
  for (const Change& change :
       remote::compare_for_merge(copy.server().session(), from.revision, target)) {
    if (!change.is_guess && edited.contains(change.from)) {
      require_in_view(
          copy, from.view, change.path,
          fmt::format("your change to {} cannot follow it to", copy.quoted(change.from)));
    }
  }
}

// Those renames count that began at a revision which the old name's base is from.
void add_renames(const std::vector<Change>& changes,
                 const std::function<bool(const std::string&)>& has_that_base, const View& view,
                 MergeSides& sides) {
  for (const Change& change : changes) {
    if (!change.from.empty() && has_that_base(change.from)) {
      sides.their_renames.add(change);
      if (view.contains(change.path)) {
        sides.paths[change.path].theirs = change.after;
      }
    }
  }
}

// Work that an undo brought back may be from a revision that a restore of the server has taken away
// since. That number is then unused, or another revision's. Returns whether any base is still
// there.
bool doubt_lost_bases(WorkingCopy& copy, std::uint64_t revision,
                      const std::vector<std::string>& paths,
                      std::map<std::string, Tracked>& ahead) {
  const Server& server = copy.server();
  const bool exists = bool(server.call(api::Open{.known = revision}).known_id);
  const auto files =
      exists ? remote::files_at(server.session(), revision, paths) : std::map<std::string, Entry>();
  bool has_any = false;
  for (const std::string& path : paths) {
    Tracked& row = ahead.at(path);
    row.doubts_base = !files.contains(path) || files.at(path).id != row.base->id;
    has_any = has_any || !row.doubts_base;
  }
  return has_any;
}

// Rows that are ahead have their bases from other revisions, so the target is compared with those.
void add_rows_ahead(WorkingCopy& copy, std::map<std::string, Tracked>& ahead, std::uint64_t target,
                    MergeSides& sides) {
  std::vector<std::string> paths;
  paths.reserve(ahead.size());
  for (const auto& [path, row] : ahead) {
    paths.push_back(path);
  }
  const auto at_target = remote::files_at(copy.server().session(), target, paths);
  std::map<std::uint64_t, std::vector<std::string>> changed_since;
  for (const auto& [path, row] : ahead) {
    const auto found = at_target.find(path);
    const auto theirs = found == at_target.end() ? std::nullopt : std::optional(found->second);
    sides.paths[path].theirs = theirs;
    if (row.base && theirs != row.base && row.base_revision != 0 && !row.doubts_base) {
      changed_since[row.base_revision].push_back(path);
    }
  }

  const View view = copy.position().view;
  for (const auto& [revision, changed] : changed_since) {
    if (!doubt_lost_bases(copy, revision, changed, ahead)) {
      continue;
    }
    const auto has_that_base = [&, number = revision](const std::string& path) {
      return ahead.contains(path) && ahead.at(path).base_revision == number;
    };
    add_renames(
        remote::compare_for_merge(copy.server().session(), revision, target, view.folders(true)),
        has_that_base, view, sides);
  }
}

// Whatever had their place may be gone, or go with this plan.
void try_left_out_names_again(WorkingCopy& copy, Plan& plan) {
  for (const FileState& file : copy.index().marked_rows()) {
    if (file.row.left_out == LeftOut::kName && !why_cannot_hold(file.path) &&
        plan.before(file.path).is_unheld()) {
      plan.set_file(file.path, file.held());
    }
  }
}

}  // namespace

api::Resolve::Reply resolve_target(WorkingCopy& copy, api::Resolve request) {
  const std::uint64_t own = copy.position().revision;
  request.lineage_known = copy.index().lineage.contains(own) ? own : 0;
  return copy.server().call(std::move(request));
}

MergeReport plan_update(WorkingCopy& copy, Plan& plan, const api::Resolve::Reply& target) {
  const Position from = copy.position();
  const std::uint64_t number = target.revision.number;
  Incoming incoming{.label = fmt::format("revision {}", number),
                    .they_have_folder = remote::folder_test(copy.server().session(), number)};
  std::map<std::string, Tracked> ahead;
  for (FileState& file : copy.index().marked_rows()) {
    if (file.row.ahead) {
      ahead.emplace(std::move(file.path), std::move(file.row));
    }
  }
  add_rows_ahead(copy, ahead, number, incoming.sides);

  const std::vector<Change> changes = remote::compare_for_merge(
      copy.server().session(), from.revision, number, from.view.folders(true));
  add_renames(
      changes, [&](const std::string& path) { return !ahead.contains(path); }, from.view,
      incoming.sides);
  for (const Change& change : changes) {
    if (from.view.contains(change.path)) {
      incoming.sides.paths[change.path].theirs = change.after;
    }
  }
  for (auto& [path, sides] : incoming.sides.paths) {
    const Tracked& row = plan.before(path).row;
    const bool doubts_base = ahead.contains(path) ? ahead.at(path).doubts_base : row.doubts_base;
    sides.base = doubts_base && row.base != sides.theirs ? kUnknownBase : row.base;
  }

  try_left_out_names_again(copy, plan);
  LineMerger lines(copy.contents(), {from.shown(), number});
  MergeReport report = plan_incoming(copy, plan, lines, std::move(incoming));
  check_no_edit_leaves_view(copy, report, number);
  plan_folder_update(copy, plan, number, report);
  plan.set_lineage(target.lineage.value_or(api::Lineage()));
  return report;
}

Position position_at(WorkingCopy& copy, const api::Resolve::Reply& target) {
  Position position = copy.position();
  position.branch = target.branch;
  position.revision = target.revision.number;
  position.id = target.revision.id;
  position.committed = 0;
  position.committed_id = {};
  return position;
}

bool has_freed_names(WorkingCopy& copy) {
  return std::ranges::any_of(copy.index().marked_rows(), [&](const FileState& file) {
    return file.row.left_out == LeftOut::kName && !why_cannot_hold(file.path) &&
           copy.disk().spelling_of(file.path) == file.path;
  });
}

bool is_wholly_at(WorkingCopy& copy, std::uint64_t revision) {
  const Position position = copy.position();
  const auto is_ahead = [](const FileState& file) { return file.row.ahead; };
  return position.revision == revision && position.committed == 0 &&
         std::ranges::none_of(copy.index().marked_rows(), is_ahead);
}

std::map<std::string, Entry> files_in_view(const Server& server, std::uint64_t revision,
                                           const View& view) {
  std::map<std::string, Entry> files;
  for (Change& file : remote::compare_all(server.session(), 0, revision, view.folders(true))) {
    if (view.contains(file.path)) {
      files.emplace_hint(files.end(), std::move(file.path), file.after.value());
    }
  }
  return files;
}

}  // namespace flr::client
