#include "flr-client/workcopy/tracked.h"

#include <algorithm>

namespace flr::client {

RowConflict::RowConflict(Conflict conflict) {
  if (conflict != Conflict()) {
    held_ = std::make_shared<Conflict>(std::move(conflict));
  }
}

const Conflict& RowConflict::operator*() const {
  static const Conflict kNone;
  return held_ ? *held_ : kNone;
}

Conflict& RowConflict::edit() {
  held_ = std::make_shared<Conflict>(**this);
  return *held_;
}

void Tracked::take_base_of(const Tracked& other) {
  base = other.base;
  ahead = other.ahead;
  base_revision = other.base_revision;
  doubts_base = other.doubts_base;
}

std::optional<Entry> FileState::held() const {
  if (!is_unheld()) {
    return content;
  }
  return row.seen ? row.seen : row.base;
}

std::optional<Entry> FileState::working() const {
  if (!row.present) {
    return std::nullopt;
  }
  return has_file() || is_unheld() ? held() : row.base;
}

FileStatus FileState::status() const {
  if (row.conflict) {
    return FileStatus::kConflict;
  }
  if (is_outdated) {
    return FileStatus::kOutdated;
  }
  if (is_missing()) {
    return FileStatus::kMissing;
  }
  if (!row.present && row.base) {
    return FileStatus::kDeleted;
  }
  if (!row.present) {
    return has_file() && !ignored ? FileStatus::kUntracked : FileStatus::kClean;
  }
  if (!row.base) {
    return row.moved_from.empty() ? FileStatus::kAdded : FileStatus::kRenamed;
  }
  return working() == row.base ? FileStatus::kClean : FileStatus::kModified;
}

void FileState::recall_content() {
  if (const auto& known = row.seen ? row.seen : row.base; known && disk) {
    disk->assume_mode(known->mode);
  }
  if (has_file() && row.seen && row.stamp == disk->stamp && row.seen->mode == disk->mode) {
    content = row.seen;
    stamp_is_safe = true;
  }
}

Tracked FileState::with_seen(Tracked base_row) const {
  const bool is_known = has_file() && content && stamp_is_safe;
  base_row.seen = is_known ? content : std::nullopt;
  base_row.stamp = is_known ? disk->stamp : Stamp();
  // Without a stamp, `seen` vouches for no file, and only keeps what the disk cannot.
  if (is_unheld() && base_row.present) {
    base_row.left_out = LeftOut::kName;
    base_row.seen = held();
  } else if (!is_known && has_file() && !disk->knows_mode) {
    base_row.seen = content ? content : row.seen;
  }
  return base_row;
}

std::vector<std::string> paths_in(const std::vector<FileState>& files) {
  std::vector<std::string> paths(files.size());
  std::ranges::transform(files, paths.begin(), &FileState::path);
  return paths;
}

}  // namespace flr::client
