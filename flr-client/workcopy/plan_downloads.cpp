// The part of Plan that fetches content from the server into the stage.
#include <set>
#include <unordered_set>

#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/plan.h"
#include "lib/remote/fetching.h"

namespace flr::client {

void Plan::stage_from_server() {
  try {
    download_steps();
  } catch (const Error& error) {
    if (error.code() != Code::kPurged || !leave_out_purged()) {
      throw;
    }
    download_steps();
  }
}

// Empties the stage of downloads, and drops those that the command can do without: a file's base,
// and a version that a conflict would put beside another. Returns whether there were any.
bool Plan::leave_out_purged() {
  std::vector<Id> wanted;
  for (const auto& [path, step] : steps_) {
    if (step.changes_file && step.file && !step.is_staged) {
      wanted.push_back(step.file->id);
      copy_.disk().remove_with_empty_folders(staged_path(path));
    }
  }
  const std::unordered_set<Id> gone = remote::find_gone(copy_.server().session(), wanted);
  std::set<std::string> not_beside;
  bool has_dropped = false;
  for (auto& [path, step] : steps_) {
    if (!step.changes_file || !step.file || step.is_staged || !gone.contains(step.file->id)) {
      continue;
    }
    if (step.file == step.row.base) {
      step.row.left_out = LeftOut::kPurged;
      newly_left_out_.emplace(path, "the content of this version was purged");
      has_dropped = true;
    } else if (!step.row.needs_row()) {
      not_beside.insert(path);
    } else {
      continue;
    }
    step.file.reset();
    step.changes_file = step.before.has_file();
  }
  for (auto& [path, step] : steps_) {
    if (not_beside.contains(step.row.conflict->beside)) {
      step.row.conflict.edit().beside.clear();
    }
  }
  return has_dropped || !not_beside.empty();
}

void Plan::find_downloads(std::vector<FileAt>& wanted, std::vector<FileAt>& donors) const {
  wanted.reserve(steps_.size());
  for (const auto& [path, step] : steps_) {
    if (step.changes_file && step.file && !step.is_staged) {
      wanted.push_back({path, *step.file});
    }
    // The base's lists are at hand, and an edited file often has most of those chunks in place.
    if (step.changes_file && step.before.has_file() && step.before.disk->mode != Mode::kSymlink &&
        step.before.row.base) {
      donors.push_back({path, *step.before.row.base});
    }
  }
}

void Plan::download_steps() {
  std::vector<FileAt> wanted;
  std::vector<FileAt> donors;
  find_downloads(wanted, donors);
  download_files(copy_, wanted, donors);
}

// What comes from the server is read-only if it needs a lock. The user's own work never is.
void Plan::protect_staged_files() {
  const KnownLocks known = KnownLocks::load(copy_.index());
  for (const auto& [path, step] : steps_) {
    if (step.changes_file && step.file && step.file->is_regular() && !step.is_staged &&
        step.row.base && known.lacks_lock(path)) {
      copy_.disk().set_writable(staged_path(path), false);
    }
  }
}

}  // namespace flr::client
