#include "flr-client/workcopy/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/transfer/download.h"
#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/name_beside.h"
#include "flr-client/workcopy/name_claims.h"
#include "flr-client/workcopy/power_cut.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/pages.h"
#include "lib/base/progress.h"
#include "lib/base/task_pool.h"
#include "lib/base/text.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/os/machine.h"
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
  const bool is_new = !copy_.disk().examine(folder) && !copy_.index().has_rows(std::string(folder));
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
    copy_.index().kept_versions.add(entry, content);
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
           copy_.disk().examine(name) || copy_.index().has_rows(name);
  });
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

void Plan::name_left_out() const {
  for (const auto& [path, reason] : newly_left_out_) {
    copy_.warn(fmt::format("{} is left out: {}", copy_.quoted(path), reason));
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

// Gives each row the stamp of its file in the stage.
void Plan::stamp_staged_files() {
  constexpr std::size_t kFilesPerTask = 1000;
  std::vector<decltype(steps_)::value_type*> written;
  for (auto& planned : steps_) {
    if (planned.second.changes_file && planned.second.file) {
      written.push_back(&planned);
    }
  }
  const auto stamp = [this](auto files) {
    Disk disk(copy_.disk());
    for (auto* const planned : files) {
      auto& [path, step] = *planned;
      step.row.stamp = disk.examine(staged_path(path)).value().stamp;
    }
  };
  if (written.size() <= kFilesPerTask) {
    stamp(std::span(written));
    return;
  }
  TaskPool pool(core_count());
  for (const auto page : pages_of(written, kFilesPerTask)) {
    pool.add(std::bind_front(stamp, page));
  }
  pool.wait();
}

// The downloads may have taken long, so this looks at the files once more.
Plan::Staged Plan::stamp_steps() {
  Staged staged;
  auto& [journal, newest_ctime, oldest_mtime] = staged;
  journal.reserve(steps_.size());
  stamp_staged_files();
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
    if (!step.file) {
      step.row.stamp = Stamp();
    }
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
      preview.conflicts.emplace(path, *step.row.conflict);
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
  copy_.index().positions.set(position);
  if (lineage_) {
    copy_.index().lineage.extend(*lineage_);
    copy_.index().lineage.add({position.revision, position.id});
  }
  copy_.index().kept_versions.drop_unused();
  record_steps(copy_, journal);
  if (oldest_mtime != INT64_MAX) {
    note_unsynced_files(copy_.index(), oldest_mtime);
  }
  transaction.commit();

  name_left_out();
  run_steps(copy_, journal, newest_ctime);
}

}  // namespace flr::client
