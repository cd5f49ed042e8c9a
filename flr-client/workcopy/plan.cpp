#include "flr-client/workcopy/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "flr-client/transfer/download.h"
#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/name_claims.h"
#include "flr-client/workcopy/power_cut.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/os/names.h"
#include "lib/remote/reading.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

Error edited_meanwhile(const std::string& path) {
  return {Code::kConflict, quote(path) + " changed while this command ran", "",
          "nothing was changed; try again"};
}

}  // namespace

Plan::Plan(WorkingCopy& copy, std::string command, Untracked untracked)
    : copy_(copy), untracked_(untracked), undo_(copy, std::move(command)) {
  copy.require_none_waiting();
  start_stage(copy);
}

// In a checkout all files lie in such folders, so none needs to be looked up.
bool Plan::is_in_new_folder(const std::string& path) {
  const std::string_view folder = parent_path(path);
  if (!new_folder_.empty() && is_within(folder, new_folder_)) {
    return true;
  }
  if (folder == known_folder_) {
    return false;
  }
  const bool is_new = !copy_.disk().examine(folder) && copy_.index().stamps_in(folder).empty();
  (is_new ? new_folder_ : known_folder_) = folder;
  return is_new;
}

Plan::Step& Plan::step(const std::string& path) {
  // Paths mostly come in order, and each twice in a row.
  auto place = steps_.end();
  if (!steps_.empty() && path <= steps_.rbegin()->first) {
    place = path == steps_.rbegin()->first ? std::prev(place) : steps_.lower_bound(path);
  }
  if (place == steps_.end() || place->first != path) {
    const FileState before = is_in_new_folder(path) ? FileState{path} : inspect(copy_, path);
    place = steps_.emplace_hint(place, path, Step{before, before.row});
  }
  return place->second;
}

void Plan::read_files() {
  std::vector<FileState*> unknown;
  for (auto& [path, step] : steps_) {
    if (step.before.has_file() && !step.before.content) {
      unknown.push_back(&step.before);
    }
  }
  hash_files(copy_, unknown);
}

void Plan::read_files(const std::vector<FileState>& more) {
  for (const FileState& file : more) {
    step(file.path);
  }
  read_files();
}

Plan::Step& Plan::plan_file(const std::string& path, const std::optional<Entry>& entry) {
  Step& planned = step(path);
  planned.changes_file = true;
  planned.file = entry;
  return planned;
}

bool Plan::restore_moved_file(const std::string& path) {
  const FileState old = before(path);
  if (!old.row.base || old.row.present || old.disk) {
    return false;
  }
  set_row(path, old.row.reverted());
  set_file(path, old.row.base);
  return true;
}

void Plan::set_row(const std::string& path, Tracked row) {
  Step& planned = step(path);
  // An untracked file that gets its row back gets the mode in it too, if the disk knows none.
  FileState& file = planned.before;
  if (row.seen && !file.row.needs_row() && file.has_file()) {
    file.disk->assume_mode(row.seen->mode);
    if (file.content) {
      file.content->mode = file.disk->mode;
    }
  }
  planned.row = std::move(row);
  planned.has_new_row = true;
}

void Plan::set_file(const std::string& path, const std::optional<Entry>& entry) {
  plan_file(path, entry);
}

void Plan::set_bytes(const std::string& path, Mode mode, std::string_view content) {
  require_holdable(path);
  plan_file(path, entry_for(mode, content)).is_staged = true;
  if (!is_dry_) {
    copy_.disk().write(staged_path(path), mode, content);
  }
}

void Plan::keep(const Entry& entry, std::string_view content) {
  if (!is_dry_) {
    copy_.index().keep(entry, content);
  }
}

void Plan::set_copy(const std::string& path, const std::string& source, const Entry& entry) {
  require_holdable(path);
  // apply() checks that the source still has the stamp under which its content was learned.
  plan_file(path, entry).is_staged = true;
  if (is_dry_) {
    return;
  }
  // A symlink's target can become a file's text, and the other way round.
  const Mode source_mode = copy_.disk().examine(source).value_or(DiskFile()).mode;
  if (source_mode == Mode::kSymlink || entry.mode == Mode::kSymlink) {
    copy_.disk().write(staged_path(path), entry.mode, copy_.disk().read(source, source_mode));
    return;
  }
  Progress progress(copy_.observer(), "Copying", entry.size);
  copy_.disk().copy(source, staged_path(path), entry.mode,
                    [&](std::uint64_t bytes) { progress.advance(bytes); });
}

std::string Plan::name_beside(const std::string& path, std::string_view label) {
  return client::name_beside(path, label, [this](const std::string& name) {
    const auto below = steps_.lower_bound(name + '/');
    return steps_.contains(name) || (below != steps_.end() && is_within(below->first, name)) ||
           copy_.disk().examine(name) || !copy_.index().rows(PathSet({name})).empty();
  });
}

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

LeftOut Plan::left_out_after(const Step& step) {
  if (step.unheld) {
    return LeftOut::kName;
  }
  const FileState& before = step.before;
  const bool is_same_file = before.is_unheld() || step.row.base == before.row.base;
  const bool stays_out =
      !before.has_file() && !step.changes_file && step.row.present && is_same_file;
  return stays_out ? before.row.left_out : LeftOut::kNo;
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

// A file whose old name comes back, or ceases to be committed, is a new file from then on.
// Otherwise it would draw to itself others' changes to whatever has that name.
void Plan::end_stale_renames() {
  for (FileState& file : copy_.index().marked_rows()) {
    const auto source = steps_.find(file.row.moved_from);
    if (source == steps_.end() || !source->second.has_new_row) {
      continue;
    }
    const Tracked& row = source->second.row;
    const bool comes_back = row.present && row.present != source->second.before.row.present;
    const bool is_reverted =
        row.present && source->second.changes_file && source->second.file == row.base;
    if ((comes_back || is_reverted || !row.base) && !step(file.path).has_new_row) {
      step(file.path).row.moved_from.clear();
    }
  }
}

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
    if (not_beside.contains(step.row.conflict.beside)) {
      step.row.conflict.beside.clear();
    }
  }
  return has_dropped || !not_beside.empty();
}

void Plan::name_left_out() const {
  for (const auto& [path, reason] : newly_left_out_) {
    copy_.warn(fmt::format("{} is left out: {}", copy_.quoted(path), reason));
  }
}

void Plan::find_downloads(std::vector<FileAt>& wanted, std::vector<FileAt>& donors) const {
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

// Drops the steps that would change nothing, and refuses those that would destroy something.
void Plan::check_steps() {
  end_stale_renames();
  read_files();
  forget_twins_of_removed();
  leave_out_names();
  for (auto& [path, step] : steps_) {
    step.changes_file = step.changes_file && step.file != step.before.content;
    if (step.changes_file && step.file) {
      check_way(path, step);
    }
    step.row.left_out = left_out_after(step);
    const bool stays_unheld = step.before.is_unheld() && step.row.is_left_out();
    const std::optional<Entry> unchanged = stays_unheld ? step.before.held() : step.before.content;
    const std::optional<Entry> on_disk = step.changes_file ? step.file : unchanged;
    undo_.note(step.before, step.row, step.unheld ? step.unheld : on_disk);
  }

  folders_.give_way_to_files([this](const std::string& path) {
    const auto planned = steps_.find(path);
    return planned != steps_.end() ? planned->second.row.present : copy_.index().find(path).present;
  });
  folders_.note_for_undo(undo_);

  const std::vector<std::string> sources = undo_.rename_sources();
  for (const std::string& path : sources) {
    step(path);
  }
  read_files();
  for (const std::string& path : sources) {
    undo_.note_rename_source(step(path).before);
  }
}

void Plan::stage_files() {
  // Content that the server lacks must be on the disk before anything is overwritten.
  if (std::ranges::any_of(steps_, [](const auto& step) { return step.second.is_staged; })) {
    copy_.disk().sync_below(std::string(parent_path(staged_path(""))));
  }
  undo_.copy_files();
  stage_from_server();
  protect_staged_files();
}

// The downloads may have taken long, so this looks at the files once more.
Plan::Staged Plan::stamp_steps() {
  Staged staged;
  auto& [journal, newest_ctime, oldest_mtime] = staged;
  for (auto& [path, step] : steps_) {
    if (!step.changes_file) {
      step.row = step.before.with_seen(std::move(step.row));
      step.row.seen = step.unheld ? step.unheld : step.row.seen;
      continue;
    }
    const Stamp expected = step.before.has_file() ? step.before.disk->stamp : Stamp();
    if (step.before.has_file() &&
        copy_.disk().examine(path).value_or(DiskFile()).stamp != expected) {
      throw edited_meanwhile(path);
    }
    journal.push_back({path, step.file.has_value(), expected, step.before.content});
    step.row.seen = step.unheld ? step.unheld : step.file;
    step.row.stamp = step.file ? copy_.disk().examine(staged_path(path)).value().stamp : Stamp();
    newest_ctime = std::max(newest_ctime, step.row.stamp.ctime);
    oldest_mtime = step.file ? std::min(oldest_mtime, step.row.stamp.mtime) : oldest_mtime;
  }

  folders_.add_steps(journal);
  return staged;
}

Plan::Preview Plan::preview() {
  check_steps();
  name_left_out();
  std::vector<FileAt> wanted;
  std::vector<FileAt> donors;
  find_downloads(wanted, donors);
  Preview preview{.download_bytes = bytes_to_download(copy_, wanted, donors)};
  for (const FileAt& file : wanted) {
    preview.bytes += file.entry.size;
  }
  for (const auto& [path, step] : steps_) {
    if (step.row.conflict) {
      preview.conflicts.emplace(path, step.row.conflict);
    }
  }
  return preview;
}

void Plan::apply(const Position& position) {
  check_steps();
  stage_files();
  const auto [journal, newest_ctime, oldest_mtime] = stamp_steps();

  sqlite::Transaction transaction(copy_.index().database());
  for (const auto& [path, step] : steps_) {
    if (step.row != step.before.row) {
      copy_.index().put(path, step.row);
    }
  }
  folders_.record();
  undo_.record(position);
  copy_.index().set_position(position);
  if (lineage_) {
    copy_.index().extend_lineage(*lineage_);
    copy_.index().add_to_lineage({position.revision, position.id});
  }
  copy_.index().drop_unused_kept();
  record_steps(copy_, journal);
  if (oldest_mtime != INT64_MAX) {
    note_unsynced_files(copy_.index(), oldest_mtime);
  }
  transaction.commit();

  name_left_out();
  run_steps(copy_, journal, newest_ctime);
}

}  // namespace flr::client
