#include "flr-client/operations/add.h"

#include <fmt/core.h>

#include <utility>

#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/ignores.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/view.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/sqlite/database.h"

namespace flr::client::operations {
namespace {

// Refuses a path that the user named but that cannot be added.
void check_named(WorkingCopy& copy, const std::string& path, bool force) {
  const FileState file = inspect(copy, path);
  const std::string name = copy.quoted(path);
  if (!file.disk) {
    throw Error(Code::kNotFound, "cannot add " + name, "there is no such file or folder",
                hint_for_unknown_name());
  }
  if (file.disk->is_link()) {
    throw Error(Code::kInvalid, "cannot add " + name,
                "it is a link, which FLR neither follows nor stores on this system",
                "put the files themselves there, or add the symlink on Linux");
  }
  if (file.disk->is_special) {
    throw Error(Code::kInvalid, "cannot add " + name, "it is a device, pipe or socket",
                "add only files and symlinks");
  }
  if (force || path.empty() || file.row.present) {
    return;
  }
  if (const auto reason = why_ignored(copy.index(), copy.disk(), path)) {
    throw Error(Code::kInvalid, "cannot add " + name, *reason, {Reason::kAddingIgnored, {path}});
  }
}

// Adds the folders in or below `folder` that hold no other folder, and no tracked file.
void find_leaf_folders(WorkingCopy& copy, const std::string& folder, const Ignores& around,
                       std::vector<std::string>& found) {
  std::vector<std::pair<std::string, DiskFile>> items;
  try {
    items = copy.disk().list(folder);
  } catch (const Error& error) {
    // The scan has named it already.
    if (error.code() == Code::kForbidden) {
      return;
    }
    throw;
  }
  const Ignores ignores = around.inside(copy.disk(), folder);
  bool is_leaf = !folder.empty() && ignores.repository().empty();
  for (const auto& [name, file] : items) {
    const std::string path = join_path(folder, name);
    if (file.is_folder() && !is_reserved_name(name) && !ignores.ignores(path, true)) {
      find_leaf_folders(copy, path, ignores, found);
      is_leaf = false;
    }
  }
  if (is_leaf && !has_tracked_files(copy.index(), folder)) {
    found.push_back(folder);
  }
}

// Keeps what would otherwise be lost of a named folder. Returns the folders that are newly kept.
std::vector<std::string> keep_empty_folders(WorkingCopy& copy,
                                            const std::vector<std::string>& paths) {
  KeptFolders rows = copy.index().folders.all();
  std::vector<std::string> kept;
  std::vector<std::string> left_out;
  for (const std::string& path : paths) {
    if (!copy.disk().examine(path).value_or(DiskFile()).is_folder()) {
      continue;
    }
    const bool is_wanted = !path.empty() && !has_tracked_files(copy.index(), path);
    find_leaf_folders(copy, path, Ignores(copy.index()).around(copy.disk(), path),
                      is_wanted ? kept : left_out);
  }
  std::erase_if(kept, [&](const std::string& path) {
    check_new_name(copy, copy.position().view, path);
    return std::exchange(rows[path].present, true);
  });
  for (const std::string& path : left_out) {
    if (!(rows.contains(path) && rows.at(path).present) && copy.disk().list(path).empty()) {
      copy.warn(fmt::format("the empty folder {} is not kept", copy.quoted(path)),
                {Reason::kEmptyFolderLeftOut, {path}});
    }
  }
  copy.index().folders.replace(rows);
  return kept;
}

}  // namespace

std::vector<std::string> add(const Context& context, const AddRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const bool force = request.force;
  const std::vector<std::string> paths = copy.checked_paths(request.paths);
  for (const std::string& path : paths) {
    check_named(copy, path, force);
  }

  std::vector<FileState> files = scan(copy, PathSet(paths), {.ignored = force});
  std::erase_if(files, [force](const FileState& file) {
    return file.row.present || !file.has_file() || (file.ignored && !force);
  });
  const View view = copy.position().view;
  sqlite::Transaction transaction(copy.index().database());
  for (FileState& file : files) {
    check_new_name(copy, view, file.path);
    file.row.present = true;
    copy.index().put(file.path, file.row);
  }
  std::vector<std::string> added = paths_in(files);
  for (const std::string& folder : keep_empty_folders(copy, paths)) {
    added.push_back(folder + '/');
  }
  transaction.commit();
  save_origin(copy.root(), copy.index());
  return added;
}

}  // namespace flr::client::operations
