#include "flr-client/workcopy/selection.h"

#include <fmt/core.h>

#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/ignores.h"
#include "flr-client/workcopy/moved_modes.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/view.h"
#include "lib/base/reason.h"
#include "lib/content/path.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

PathSet with_rename_partners(WorkingCopy& copy, std::vector<std::string> paths) {
  const PathSet named(paths);
  if (!named.is_everything()) {
    for (const FileState& file : copy.index().marked_rows()) {
      const std::string& source = file.row.moved_from;
      if (!source.empty() && named.contains(source) != named.contains(file.path)) {
        paths.insert(paths.end(), {source, file.path});
      }
    }
  }
  return PathSet(std::move(paths));
}

void name_ignored(WorkingCopy& copy, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (path.empty() || copy.index().has_rows(path)) {
      continue;
    }
    if (const auto reason = why_ignored(copy.index(), copy.disk(), path)) {
      copy.warn(fmt::format("{} is left out, since {}", copy.quoted(path), *reason),
                {Reason::kIgnoredLeftOut, {path}});
    }
  }
}

// Makes an untracked file an added one, and a missing file a deleted one.
void take_untracked_and_missing(WorkingCopy& copy, std::vector<FileState>& files) {
  // Deletions first, and in the index for a moment, so that a respelled name is no twin of its own.
  const sqlite::Transaction never_committed(copy.index().database());
  for (FileState& file : files) {
    if (file.is_missing()) {
      file.row.present = false;
      copy.index().put(file.path, file.row);
    }
  }
  const View view = copy.position().view;
  for (FileState& file : files) {
    if (!file.row.present && file.has_file() && !file.ignored) {
      check_new_name(copy, view, file.path);
      file.row.present = true;
    }
  }
}

void select_folders(WorkingCopy& copy, const PathSet& paths, bool takes_all, Selection& selection) {
  for (const auto& [path, status] : changed_folders(copy, paths)) {
    if (status == FileStatus::kMissing && !takes_all) {
      ++selection.left_out;
    } else {
      selection.folders.push_back({path, status == FileStatus::kAdded});
    }
  }
}

std::vector<FileState*> files_on_disk(Selection& selection) {
  std::vector<FileState*> files;
  for (FileState& file : selection.files) {
    if (file.row.present && file.has_file()) {
      files.push_back(&file);
    }
  }
  return files;
}

}  // namespace

Selection select_changes(WorkingCopy& copy, const std::vector<std::string>& paths, bool takes_all) {
  takes_all ? require_known(copy, paths) : require_tracked(copy, paths);
  Selection selection{scan(copy, with_rename_partners(copy, paths))};
  select_folders(copy, PathSet(paths), takes_all, selection);
  name_ignored(copy, paths);
  if (takes_all) {
    take_untracked_and_missing(copy, selection.files);
  }
  carry_modes_along(copy, selection.files);

  std::erase_if(selection.files, [&](const FileState& file) {
    if (file.is_missing() && !file.row.base) {
      throw Error(Code::kNotFound,
                  copy.quoted(file.path) + " was added, but is missing from the disk", "",
                  {Reason::kAddedFileMissing, {file.path}});
    }
    const bool is_left_out = file.is_missing() || file.status() == FileStatus::kUntracked;
    selection.left_out += is_left_out ? 1 : 0;
    if (file.is_missing()) {
      selection.missing = file.path;
    }
    const bool is_known_clean = file.row.present && file.content && file.content == file.row.base;
    return is_left_out || is_known_clean;
  });
  return selection;
}

void drop_unchanged(WorkingCopy& copy, Selection& selection) {
  std::vector<FileState*> unread = files_on_disk(selection);
  std::erase_if(unread, [](const FileState* file) { return file->content || !file->row.base; });
  hash_files(copy, unread);

  // Remember the files that were only touched, and forget added ones that have vanished.
  sqlite::Transaction transaction(copy.index().database());
  std::erase_if(selection.files, [&](const FileState& file) {
    const bool is_unchanged = file.row.base ? file.working() == file.row.base : !file.row.present;
    if (is_unchanged) {
      copy.index().put(file.path, file.with_seen(file.row));
    }
    return is_unchanged;
  });
  transaction.commit();
}

void upload_selection(WorkingCopy& copy, Selection& selection) {
  upload_files(copy, files_on_disk(selection));
  drop_unchanged(copy, selection);
}

Error nothing_selected(const Selection& selection, std::string_view action) {
  const std::string failure = fmt::format("nothing to {}", action);
  if (selection.left_out == 0) {
    return {Code::kInvalid, failure, "no file has changed", "edit or add files first"};
  }
  return {Code::kInvalid, failure,
          fmt::format("no tracked file has changed, leaving out {} untracked or missing",
                      selection.left_out),
          Details{Reason::kOnlyUntrackedChanges, {}, {std::string(action)}}};
}

}  // namespace flr::client
