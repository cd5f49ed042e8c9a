#include "flr-client/workcopy/scan.h"

#include <algorithm>
#include <set>

#include "flr-client/transfer/upload.h"
#include "lib/base/error.h"
#include "lib/os/shell.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

bool is_tracked(WorkingCopy& copy, const std::string& path) {
  const auto is_real = [](const FileState& file) {
    return file.row.base || file.row.present || file.row.conflict;
  };
  const auto is_kept_inside = [&](const auto& folder) {
    return folder.second != KeptFolder() && is_within(folder.first, path);
  };
  return path.empty() || std::ranges::any_of(copy.index().rows(PathSet({path})), is_real) ||
         std::ranges::any_of(copy.index().folders.all(), is_kept_inside);
}

}  // namespace

std::vector<FileState> scan(WorkingCopy& copy, const PathSet& paths, AlsoListed also) {
  std::vector<FileState> files = walk(copy, paths, also);
  std::ranges::sort(files, {}, &FileState::path);
  // One snapshot spares SQLite its locking for each row.
  const sqlite::Transaction snapshot(copy.index().database(), sqlite::Transaction::Kind::kRead);
  for (FileState& file : files) {
    file.row = copy.index().find(file.path);
    // Reading a file fails unless its stamp is the present one.
    if (file.disk && file.disk->may_be_late && file.disk->stamp != file.row.stamp) {
      file.disk = copy.disk().examine(file.path).value_or(*file.disk);
    }
    file.recall_content();
  }

  std::set<std::string> beside;
  for (const FileState& file : copy.index().marked_rows()) {
    beside.insert(file.row.conflict->beside);
  }
  std::erase_if(files, [&](const FileState& file) {
    return (!file.row.needs_row() && beside.contains(file.path)) || copy.is_waiting(file.path);
  });
  return files;
}

void learn_contents(WorkingCopy& copy, std::vector<FileState>& files, IfUnreadable if_unreadable) {
  std::vector<FileState*> unknown;
  for (FileState& file : files) {
    if (file.row.present && file.has_file() && !file.content) {
      unknown.push_back(&file);
    }
  }
  if (unknown.empty()) {
    return;
  }
  if (if_unreadable == IfUnreadable::kFail) {
    hash_files(copy, unknown);
  } else {
    for (const Error& error : hash_readable_files(copy, unknown)) {
      copy.warn(error.summary() + "; it is shown as changed");
    }
  }
  copy.remember([&](Index& index) {
    for (FileState* file : unknown) {
      file->row = file->with_seen(file->row);
      index.put(file->path, file->row);
    }
  });
}

std::vector<FileState> changed_files(WorkingCopy& copy, const PathSet& paths) {
  std::vector<FileState> files = scan(copy, paths);
  learn_contents(copy, files);
  std::erase_if(files, [](const FileState& file) { return file.status() == FileStatus::kClean; });
  return files;
}

FileState inspect(WorkingCopy& copy, const std::string& path) {
  if (copy.is_waiting(path)) {
    copy.require_none_waiting();
  }
  FileState file{path, copy.index().find(path), copy.disk().examine(path)};
  file.recall_content();
  return file;
}

std::string hint_for_unknown_name() {
  return expands_wildcards_itself() ? "check the name; wildcards match only what is on the disk"
                                    : "check the name; it is taken as it is, never as a pattern";
}

void require_known(WorkingCopy& copy, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (copy.is_waiting(path)) {
      copy.require_none_waiting();
    }
    if (!copy.disk().examine(path) && !is_tracked(copy, path)) {
      throw Error(Code::kNotFound, "there is no " + copy.quoted(path),
                  "it is neither on the disk nor tracked", hint_for_unknown_name());
    }
  }
}

void require_tracked(WorkingCopy& copy, const std::vector<std::string>& paths) {
  require_known(copy, paths);
  for (const std::string& path : paths) {
    if (!is_tracked(copy, path)) {
      throw Error(Code::kNotFound, copy.quoted(path) + " is not tracked", "",
                  {Reason::kNotTracked, {path}});
    }
  }
}

}  // namespace flr::client
