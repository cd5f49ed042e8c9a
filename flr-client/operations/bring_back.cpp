// The part of revert.h that brings back old versions.

#include "flr-client/operations/revert.h"
#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/sight.h"
#include "lib/base/text.h"
#include "lib/content/tree.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

// What each path should hold. Nullopt removes its file.
using Versions = std::map<std::string, std::optional<Entry>>;

void add_versions_of(WorkingCopy& copy, std::uint64_t revision, const std::string& path,
                     Versions& versions) {
  const remote::Session& session = copy.server().session();
  std::map<std::string, Entry> files = remote::files_at(session, revision, {path});
  if (files.empty() && !path.empty()) {
    if (const std::optional<Entry> file = version_before_rename(copy, revision, path)) {
      files.emplace(path, *file);
    } else {
      remote::require_path(session, revision, path);
    }
  }

  // Only what was committed can have come since. A file that the user has added stays.
  for (const FileState& file : copy.index().rows(PathSet({path}))) {
    if (file.row.base || !file.row.moved_from.empty()) {
      versions.try_emplace(file.path);
    }
  }
  const View view = copy.position().view;
  const auto left_out =
      std::erase_if(files, [&](const auto& file) { return !view.contains(file.first); });
  if (left_out > 0 && files.empty()) {
    require_in_view(copy, view, path, "cannot bring back");
  }
  if (left_out > 0) {
    copy.warn(
        fmt::format("{} of {} outside the view", count_of(left_out, "file"), copy.quoted(path)) +
        (left_out == 1 ? " stays as it is" : " stay as they are"));
  }
  for (const auto& [name, entry] : files) {
    versions[name] = entry;
  }
}

void plan_old_folders(WorkingCopy& copy, Plan& plan, std::uint64_t revision, const PathSet& paths,
                      std::vector<Change>& changes) {
  const std::vector<std::string> old =
      folders_in_view(copy.server(), revision, copy.position().view);
  KeptFolders& rows = plan.folders().rows;
  for (const std::string& path : old) {
    if (paths.contains(path)) {
      rows.try_emplace(path);
      plan.folders().remade.insert(path);
    }
  }
  for (auto& [path, row] : rows) {
    const bool was_there = std::ranges::binary_search(old, path);
    if (paths.contains(path) && (was_there || row.base) &&
        std::exchange(row.present, was_there) != was_there) {
      Change& change = changes.emplace_back(Change{path + '/'});
      (was_there ? change.after : change.before) = empty_folder();
    }
  }
}

// As after any edit, it is the commit that needs the lock.
void warn_of_locks(WorkingCopy& copy, const KnownLocks& known, const Change& change) {
  const Tracked row = copy.index().find(change.path);
  const auto lock = known.by_path.find(change.path);
  if (change.after == row.base || known.is_mine(change.path)) {
    return;
  }
  if (lock != known.by_path.end()) {
    copy.warn(fmt::format("{} is locked by {}, so it cannot be committed from here yet",
                          copy.quoted(change.path), printable(lock->second.user)));
  } else if (row.base && known.lacks_lock(change.path)) {
    copy.warn(copy.quoted(change.path) + " needs a lock",
              {Reason::kChangedWithoutLock, {change.path}});
  }
}

}  // namespace

std::vector<Change> bring_back(const Context& context, const std::string& rev,
                               const std::vector<std::string>& paths) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_conflicts(copy, "bring back old versions");
  follow_sight(copy);
  const PathSet named(copy.checked_paths(paths));
  const std::uint64_t revision = copy.revision_or_own(rev);
  Versions versions;
  for (const std::string& path : named.roots()) {
    add_versions_of(copy, revision, path, versions);
  }
  const KnownLocks known = refresh_locks(copy);

  Plan plan(copy, "revert");
  for (const auto& [path, entry] : versions) {
    plan.before(path);
  }
  plan.read_files();
  std::vector<Change> changes;
  for (const auto& [path, entry] : versions) {
    const FileState& file = plan.before(path);
    const std::optional<Entry> now = file.row.present ? file.content : std::nullopt;
    if (entry == now && entry.has_value() == file.row.present) {
      continue;
    }
    Tracked row = file.row.reverted();
    row.present = entry.has_value();
    row.moved_from = entry ? file.row.moved_from : "";
    plan.set_row(path, row);
    plan.set_file(path, entry);
    changes.push_back({path, now, entry});
  }
  plan_old_folders(copy, plan, revision, named, changes);
  plan.apply(copy.position());
  for (const Change& change : changes) {
    warn_of_locks(copy, known, change);
  }
  return changes;
}

}  // namespace flr::client::operations
