#include "flr-client/workcopy/undo_log.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"
#include "lib/os/paths.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

// Whether a path in this state holds anything that the server could not give back.
bool holds_work(const Tracked& row, const std::optional<Entry>& content) {
  return row.conflict || row.present != row.base.has_value() || (content && content != row.base);
}

Slot next_slot(Index& index) {
  const auto last = index.database().number("SELECT seq FROM sqlite_sequence WHERE name = 'undo'");
  return static_cast<Slot>(last.value_or(0)) + 1;
}

// Also removes what a command left that failed before it recorded its entry.
void remove_unlisted_copies(WorkingCopy& copy) {
  for (const auto& [name, file] : copy.disk().list(fmt::format("{}/undo", kControlFolder))) {
    if (!copy.index().database().number("SELECT 1 FROM undo WHERE slot = ?", parse_number(name))) {
      remove_tree(copy.control("undo") / name);
    }
  }
  copy.disk().forget_folders();
}

}  // namespace

UndoRecorder::UndoRecorder(WorkingCopy& copy, std::string command)
    : copy_(copy), command_(std::move(command)), slot_(next_slot(copy.index())) {}

void UndoRecorder::note(const FileState& before, const Tracked& row,
                        const std::optional<Entry>& content) {
  const bool changes_file = content != before.held();
  // A new file of theirs that follows my moved folder leaves a deletion under its old name.
  const bool becomes_deletion = row.base && !row.present && !before.row.base;
  const bool changes_row = becomes_deletion || row.present != before.row.present ||
                           row.moved_from != before.row.moved_from ||
                           row.conflict != before.row.conflict;
  if (command_.empty() || (!changes_file && !changes_row)) {
    return;
  }
  if (holds_work(before.row, before.held()) || (counts_missing_ && before.is_missing())) {
    // A file that is left in conflict is about to be overwritten by whoever settles that.
    const bool keeps_file = changes_file || row.conflict || !before.row.moved_from.empty();
    paths_[before.path] = {before, keeps_file ? Restores::kRowAndFile : Restores::kRow};
  } else if (holds_work(row, content)) {
    paths_[before.path] = {before, Restores::kBase};
  }
}

std::vector<std::string> UndoRecorder::rename_sources() const {
  std::vector<std::string> sources;
  for (const auto& [path, noted] : paths_) {
    if (const std::string& source = noted.first.row.moved_from; !source.empty()) {
      sources.push_back(source);
    }
  }
  return sources;
}

void UndoRecorder::note_rename_source(const FileState& before) {
  if (before.row.base) {
    paths_[before.path] = {before, Restores::kRowAndFile};
  }
}

void UndoRecorder::note_folder(const std::string& path, bool was_present) {
  if (!command_.empty()) {
    paths_[path + '/'] = {{path + '/'},
                          was_present ? Restores::kFolderPresent : Restores::kFolderAbsent};
  }
}

void UndoRecorder::copy_files() {
  std::vector<const FileState*> files;
  std::uint64_t total = 0;
  for (const auto& [path, noted] : paths_) {
    const auto& [file, restores] = noted;
    if (restores == Restores::kRowAndFile && file.content) {
      files.push_back(&file);
      total += file.content->size;
    }
  }
  if (files.empty()) {
    return;
  }
  try {
    Progress progress(copy_.observer(), "Keeping for undo", total);
    remove_unlisted_copies(copy_);
    for (const FileState* file : files) {
      copy_.disk().copy(file->path, kept_path(slot_, file->path), file->content->mode,
                        [&](std::uint64_t bytes) { progress.advance(bytes); });
    }
    copy_.disk().sync_below(fmt::format("{}/undo/{}", kControlFolder, slot_));
  } catch (const Error& error) {
    remove_unlisted_copies(copy_);
    throw Error(error.code(), "cannot keep a copy of the work that this would overwrite",
                error.summary(), {Reason::kNoRoomForUndo});
  }
}

void UndoRecorder::record(const Position& next) {
  Index& index = copy_.index();
  const Position now = index.positions.get();
  if (command_.empty() || (paths_.empty() && now.merging == next.merging)) {
    return;
  }
  index.database().run("INSERT INTO undo(slot, command, time) VALUES (?, ?, ?)", slot_, command_,
                       now_seconds());
  if (now.merging != next.merging || now.draft != next.draft) {
    index.positions.set(now, slot_);
  }
  for (const auto& [path, noted] : paths_) {
    const auto& [file, restores] = noted;
    index.database().run("INSERT INTO undo_paths(slot, path, restores) VALUES (?, ?, ?)", slot_,
                         file.path, restores);
    if (restores == Restores::kRow || restores == Restores::kRowAndFile) {
      Tracked row = file.row;
      row.base_revision = row.ahead ? row.base_revision : now.revision;
      // Without a copy of the file, only the mode in `seen` is of use.
      row.seen = file.held();
      row.stamp = {.size = restores == Restores::kRowAndFile && file.content ? row.seen->size : 0};
      row.left_out = file.has_file() ? LeftOut::kNo : row.left_out;
      index.put(file.path, row, slot_);
    }
  }
}

std::vector<UndoEntry> undo_entries(WorkingCopy& copy) {
  auto rows =
      copy.index()
          .database()
          .select<Slot, std::string, std::int64_t, std::uint64_t, std::uint64_t, std::string>(
              "SELECT slot, command, time, (SELECT count(*) FROM undo_paths WHERE slot = u.slot),"
              " (SELECT sum(size) FROM files WHERE slot = u.slot),"
              " (SELECT ifnull(min(path), '') FROM undo_paths WHERE slot = u.slot)"
              " FROM undo u ORDER BY slot DESC");
  std::vector<UndoEntry> entries;
  for (const auto& [slot, command, time, files, bytes, first_path] : rows) {
    entries.push_back({slot, command, time, files, bytes, first_path});
  }
  return entries;
}

std::vector<std::tuple<std::string, Restores>> undo_paths(Index& index, Slot entry) {
  return index.database()
      .select<std::string, Restores>("SELECT path, restores FROM undo_paths WHERE slot = ?", entry)
      .all();
}

std::string kept_path(Slot entry, std::string_view path) {
  return fmt::format("{}/undo/{}/{}", kControlFolder, entry, path);
}

Slot start_of_merge(WorkingCopy& copy) {
  if (copy.position().merging == 0) {
    return 0;
  }
  const auto entry = copy.index().database().number(
      "SELECT max(slot) FROM positions WHERE slot > 0 AND merging = 0");
  return static_cast<Slot>(entry.value_or(0));
}

void drop_undo_entries(WorkingCopy& copy, const std::vector<Slot>& entries) {
  const Slot needed = start_of_merge(copy);
  sqlite::Database& database = copy.index().database();
  sqlite::Transaction transaction(database);
  for (const Slot entry : entries) {
    if (entry != needed) {
      copy.index().clear(entry);
      database.run("DELETE FROM undo_paths WHERE slot = ?", entry);
      database.run("DELETE FROM undo WHERE slot = ?", entry);
    }
  }
  transaction.commit();
  remove_unlisted_copies(copy);
}

void expire_undo_entries(WorkingCopy& copy) {
  constexpr std::int64_t kKeptSeconds = 7 * 24 * 60 * 60;
  constexpr int kMaxEntries = 100;
  const std::vector<Slot> expired =
      copy.index()
          .database()
          .select<Slot>(
              "SELECT slot FROM undo WHERE time < ?"
              " OR slot NOT IN (SELECT slot FROM undo ORDER BY slot DESC LIMIT ?)"
              " OR slot NOT IN (SELECT slot FROM positions)"
              " AND NOT EXISTS (SELECT 1 FROM undo_paths WHERE slot = undo.slot)",
              now_seconds() - kKeptSeconds, kMaxEntries)
          .all();
  if (!expired.empty()) {
    drop_undo_entries(copy, expired);
  }
}

void keep_only_lost_work(Index& index) {
  index.database().run("DELETE FROM undo_paths WHERE restores NOT IN (?, ?)", Restores::kRow,
                       Restores::kRowAndFile);
  index.positions.erase_those_of_undo();
}

}  // namespace flr::client
