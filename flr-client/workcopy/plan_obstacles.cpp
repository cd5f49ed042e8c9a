// The part of Plan that finds names which the disk cannot hold, and files that are in the way.
#include <set>

#include "flr-client/workcopy/name_claims.h"
#include "flr-client/workcopy/plan.h"
#include "lib/content/path.h"
#include "lib/os/names.h"

namespace flr::client {

bool Plan::removes(const std::string& path) const {
  const auto found = steps_.find(path);
  return found != steps_.end() && found->second.changes_file && !found->second.file;
}

Error Plan::cannot_hold(const std::string& path, const std::string& reason) const {
  return {Code::kInvalid, "cannot write " + copy_.quoted(path), reason,
          "nothing was changed; do this on a system that can hold the name, or rename the file"};
}

void Plan::require_holdable(const std::string& path) const {
  if (const std::optional<std::string> reason = why_cannot_hold(path)) {
    throw cannot_hold(path, *reason);
  }
}

// Only a tracked file whose content the server has can do without the disk.
void Plan::leave_out_names() {
  NameClaims claims(copy_, [this](const FileState& file) {
    const auto planned = steps_.find(file.path);
    const Tracked& row = planned != steps_.end() ? planned->second.row : file.row;
    return row.present && !removes(file.path) && copy_.disk().examine(file.path);
  });
  for (auto& [path, step] : steps_) {
    const bool is_written = step.changes_file && step.file && step.file != step.before.content;
    const std::optional<std::string> reason = is_written ? claims.claim(path) : std::nullopt;
    if (!reason) {
      continue;
    }
    if (step.is_staged || !step.row.present) {
      throw cannot_hold(path, *reason);
    }
    step.unheld = std::exchange(step.file, std::nullopt);
    if (!step.before.is_unheld()) {
      newly_left_out_.emplace(path, *reason);
    }
  }
}

// On a disk that ignores case, the new name of a renamed file seems to be taken already.
void Plan::forget_twins_of_removed() {
  std::set<std::uint64_t> removed;
  for (const auto& [path, step] : steps_) {
    if (step.changes_file && !step.file && step.before.has_file()) {
      removed.insert(step.before.disk->stamp.inode);
    }
  }
  for (auto& [path, step] : steps_) {
    FileState& before = step.before;
    if (step.file && !before.row.present && before.has_file() &&
        removed.contains(before.disk->stamp.inode)) {
      before.disk.reset();
      before.content.reset();
    }
  }
}

Error Plan::in_the_way(const std::string& obstacle) const {
  return {Code::kConflict, copy_.quoted(obstacle) + " is in the way",
          "it is not tracked, and a file or folder has to take its place",
          Details{Reason::kUntrackedInTheWay, {obstacle}}};
}

void Plan::check_all_removed(const std::string& folder) {
  for (const auto& [name, file] : copy_.disk().list(folder)) {
    const std::string path = join_path(folder, name);
    if (file.is_folder()) {
      check_all_removed(path);
    } else if (!removes(path)) {
      throw in_the_way(path);
    }
  }
}

// A folder's twin is no obstacle to the files below it: it is renamed.
void Plan::check_twins(const std::string& path) {
  const std::string on_disk = copy_.disk().spelling_of(path);
  if (on_disk == path) {
    return;
  }
  for (std::string part = on_disk; !part.empty(); part = std::string(parent_path(part))) {
    const std::optional<DiskFile> file = copy_.disk().examine(part);
    if (file && !file->is_folder() && !removes(part)) {
      throw in_the_way(part);
    }
    if (file && file->is_folder() && part == on_disk) {
      check_all_removed(part);
    }
  }
}

void Plan::check_way(const std::string& path, const Step& step) {
  if (names_ignore_case() && !step.before.disk) {
    check_twins(path);
  }
  if (parent_path(path) != clear_folder_) {
    for (std::string above(parent_path(path)); !above.empty();
         above = std::string(parent_path(above))) {
      const auto file = copy_.disk().examine(above);
      if (file && !file->is_folder() && !removes(above)) {
        throw in_the_way(above);
      }
    }
    clear_folder_ = parent_path(path);
  }
  const FileState& before = step.before;
  if (before.disk && before.disk->is_folder()) {
    check_all_removed(path);
  } else if (before.disk && (before.disk->is_special ||
                             (!before.row.present && untracked_ == Untracked::kProtect))) {
    throw in_the_way(path);
  }
}

}  // namespace flr::client
