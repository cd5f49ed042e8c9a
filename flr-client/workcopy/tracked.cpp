#include "flr-client/workcopy/tracked.h"

namespace flr::client {

void Tracked::take_base_of(const Tracked& other) {
  base = other.base;
  ahead = other.ahead;
  base_revision = other.base_revision;
  doubts_base = other.doubts_base;
}

std::optional<Entry> FileState::working() const {
  if (!row.present) {
    return std::nullopt;
  }
  return has_file() ? content : row.base;
}

std::string_view FileState::state() const {
  if (row.conflict) {
    return "conflict";
  }
  if (is_outdated) {
    return "outdated";
  }
  if (is_missing()) {
    return "missing";
  }
  if (!row.present && row.base) {
    return "deleted";
  }
  if (!row.present) {
    return has_file() && !ignored ? "untracked" : "";
  }
  if (!row.base) {
    return row.moved_from.empty() ? "added" : "renamed";
  }
  return working() == row.base ? "" : "modified";
}

void FileState::recall_content() {
  if (has_file() && row.seen && row.stamp == disk->stamp && row.seen->mode == disk->mode) {
    content = row.seen;
    stamp_is_safe = true;
  }
}

Tracked FileState::with_seen(Tracked base_row) const {
  const bool is_known = has_file() && content && stamp_is_safe;
  base_row.seen = is_known ? content : std::nullopt;
  base_row.stamp = is_known ? disk->stamp : Stamp();
  return base_row;
}

}  // namespace flr::client
