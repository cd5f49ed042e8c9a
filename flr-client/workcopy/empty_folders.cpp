#include "flr-client/workcopy/empty_folders.h"

#include <algorithm>

#include "lib/base/pages.h"
#include "lib/os/names.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

// A folder that only gets its first file, or loses its last, is not worth a word.
void set_present(KeptFolder& row, const api::FolderChange& change, MergeReport& report) {
  const auto is_inside = [&](const Change& file) { return is_within(file.path, change.path); };
  if (std::exchange(row.present, change.is_added) != change.is_added &&
      std::ranges::none_of(report.taken, is_inside)) {
    report.folders.push_back(change);
  }
}

}  // namespace

bool has_tracked_files(Index& index, const std::string& folder) {
  return std::ranges::any_of(index.rows_below(folder),
                             [](const FileState& file) { return file.row.present; });
}

std::vector<FolderState> changed_folders(WorkingCopy& copy, const PathSet& paths) {
  std::vector<FolderState> changed;
  for (const auto& [path, row] : copy.index().folders.all()) {
    if (!paths.contains(path) || (!row.base && !row.present)) {
      continue;
    }
    const bool is_missing = row.present &&
                            !copy.disk().examine(path).value_or(DiskFile()).is_folder() &&
                            !why_cannot_hold(path) && copy.disk().spelling_of(path) == path;
    if ((row.base == row.present && !is_missing) || has_tracked_files(copy.index(), path)) {
      continue;
    }
    const FileStatus status = row.present ? FileStatus::kAdded : FileStatus::kDeleted;
    changed.push_back({path, is_missing ? FileStatus::kMissing : status});
  }
  return changed;
}

std::vector<std::string> folders_in_view(const Server& server, std::uint64_t revision,
                                         const View& view) {
  std::vector<std::string> paths;
  for (api::FolderChange& folder :
       remote::compare_folders(server.session(), 0, revision, view.folders(true))) {
    if (view.contains(folder.path)) {
      paths.push_back(std::move(folder.path));
    }
  }
  return paths;
}

void plan_folder_update(WorkingCopy& copy, Plan& plan, std::uint64_t target, MergeReport& report) {
  // The copy's own commits may have changed its rows, so the target is asked about each of them.
  // The others can differ only where the two revisions do.
  const Position at = copy.position();
  const remote::Session& session = copy.server().session();
  KeptFolders& rows = plan.folders().rows;
  std::vector<std::string> known;
  for (const auto& [path, row] : rows) {
    known.push_back(path);
  }
  std::set<std::string> theirs;
  const auto add = [&](const std::vector<api::FolderChange>& changes) {
    for (const auto& [path, is_added] : changes) {
      if (is_added && at.view.contains(path)) {
        theirs.insert(path);
        rows.try_emplace(path);
      }
    }
  };
  add(remote::compare_folders(session, at.revision, target, at.view.folders(true)));
  constexpr std::size_t kPathsACall = 1000;
  for (const auto page : pages_of(known, kPathsACall)) {
    add(remote::compare_folders(session, 0, target, {page.begin(), page.end()}));
  }

  for (auto& [path, row] : rows) {
    if (row.present == row.base) {
      set_present(row, {path, theirs.contains(path)}, report);
    }
    row.base = theirs.contains(path);
  }
  std::erase_if(rows, [](const auto& row) { return row.second == KeptFolder(); });
}

void plan_folder_changes(WorkingCopy& copy, Plan& plan, std::uint64_t from, std::uint64_t to,
                         MergeReport& report) {
  const View view = copy.position().view;
  for (const api::FolderChange& change :
       remote::compare_folders(copy.server().session(), from, to)) {
    if (view.contains(change.path)) {
      set_present(plan.folders().rows[change.path], change, report);
    } else {
      report.folders_outside_view.push_back(change.path);
    }
  }
}

}  // namespace flr::client
