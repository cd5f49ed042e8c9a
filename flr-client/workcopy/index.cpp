#include "flr-client/workcopy/index.h"

#include <algorithm>
#include <array>

#include "lib/base/text.h"

namespace flr::client {
namespace {

constexpr const char* kIndexFormat1 = R"sql(
-- `url` and `uuid` of the collection; `commit-key` while a commit's fate is unknown; the `user`
-- that the server last saw; `told`, the number of the last broken lock that was shown;
-- `unsynced-boot` and `unsynced-since`, which power_cut.h explains.
CREATE TABLE settings(name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Position and Tracked, in index.h and tracked.h, explain the columns of these two.
CREATE TABLE positions(
  slot INTEGER PRIMARY KEY,
  branch TEXT NOT NULL,
  revision INTEGER NOT NULL,
  id BLOB,
  committed INTEGER NOT NULL,
  view TEXT NOT NULL,
  merging INTEGER NOT NULL,
  draft TEXT NOT NULL,
  committed_id BLOB
) STRICT;

CREATE TABLE files(
  slot INTEGER NOT NULL,
  path TEXT NOT NULL,
  base BLOB,
  present INTEGER NOT NULL,
  ahead INTEGER NOT NULL,
  moved_from TEXT NOT NULL,
  conflict INTEGER NOT NULL,
  mine BLOB,
  theirs BLOB,
  beside TEXT NOT NULL,
  seen BLOB,
  size INTEGER NOT NULL,
  mtime INTEGER NOT NULL,
  ctime INTEGER NOT NULL,
  inode INTEGER NOT NULL,
  PRIMARY KEY (slot, path)
) STRICT, WITHOUT ROWID;
CREATE INDEX marked ON files(slot, path) WHERE base IS NULL OR NOT present OR ahead OR conflict;

CREATE TABLE kept(entry BLOB NOT NULL UNIQUE, content BLOB NOT NULL) STRICT;

-- What is left to do on the disk so that it matches `files`. See journal.h.
CREATE TABLE journal(
  path TEXT PRIMARY KEY,
  writes INTEGER NOT NULL,
  size INTEGER NOT NULL,
  mtime INTEGER NOT NULL,
  ctime INTEGER NOT NULL,
  inode INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- See undo_log.h. Each entry has the slot of its number in `files`, and in `positions` if its
-- command started or ended a merge or drafted a message.
CREATE TABLE undo(
  slot INTEGER PRIMARY KEY AUTOINCREMENT,
  command TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE TABLE undo_paths(
  slot INTEGER NOT NULL,
  path TEXT NOT NULL,
  restores INTEGER NOT NULL,
  PRIMARY KEY (slot, path)
) STRICT, WITHOUT ROWID;

-- Derived: the server's last answers to flr.listLocks and flr.ruleFiles.
CREATE TABLE locks(
  path TEXT PRIMARY KEY,
  user TEXT NOT NULL,
  branch TEXT NOT NULL,
  reason TEXT NOT NULL,
  created INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE rule_files(path TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
)sql";

constexpr std::array kIndexSteps = {kIndexFormat1};
const sqlite::Schema kIndexSchema{"a working copy's index", 0x464c5249 /* "FLRI" */, kIndexSteps};

std::optional<Entry> entry_at(const sqlite::Rows& row, int column) {
  return Entry::from_bytes(row.view(column));
}

// From `SELECT * FROM files`.
Tracked tracked_at(const sqlite::Rows& row) {
  return {.base = entry_at(row, 2),
          .present = row.flag(3),
          .ahead = row.flag(4),
          .moved_from = row.text(5),
          .conflict = {static_cast<ConflictKind>(row.integer(6)), entry_at(row, 7),
                       entry_at(row, 8), row.text(9)},
          .seen = entry_at(row, 10),
          .stamp = {row.number(11), row.integer(12), row.integer(13), row.number(14)}};
}

void append_rows(std::vector<FileState>& states, sqlite::Rows rows) {
  while (rows.next()) {
    states.push_back({rows.text(1), tracked_at(rows)});
  }
}

// From the first up to the second.
using PathRange = std::pair<std::string, std::string>;

// '0' is the byte after '/'.
PathRange range_below(std::string_view folder) {
  return {std::string(folder) + '/', std::string(folder) + '0'};
}

// In byte order.
std::vector<PathRange> ranges_of(const PathSet& paths) {
  if (paths.is_everything()) {
    return {{"", std::string(kMostNameBytes + 1, '\xff')}};
  }
  std::vector<PathRange> ranges;
  for (const std::string& root : paths.roots()) {
    ranges.emplace_back(root, root + '\x01');
    ranges.push_back(range_below(root));
  }
  std::ranges::sort(ranges);
  return ranges;
}

sqlite::Rows query_range(sqlite::Database& database, Slot slot, const PathRange& range) {
  return database.query(
      "SELECT * FROM files WHERE slot = ? AND path >= ? AND path < ? ORDER BY path", slot,
      range.first, range.second);
}

}  // namespace

Index::Index(const std::filesystem::path& path, sqlite::Database::Access access)
    : database_(path, access) {
  // Reading uses a few pages of memory again and again, which is quicker than getting new ones.
  // Writing may hold many.
  database_.execute(
      "PRAGMA synchronous = FULL; PRAGMA journal_mode = TRUNCATE;"
      "PRAGMA cache_size = -256; PRAGMA cache_spill = 4096");
  database_.migrate(kIndexSchema);
}

std::optional<std::string> Index::setting(std::string_view name) {
  return database_.text("SELECT value FROM settings WHERE name = ?", name);
}

void Index::set_setting(std::string_view name, const std::optional<std::string>& value) {
  if (value) {
    database_.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, *value);
  } else {
    database_.run("DELETE FROM settings WHERE name = ?", name);
  }
}

Position Index::position(Slot slot) {
  auto row = database_.query("SELECT * FROM positions WHERE slot = ?", slot);
  if (!row.next()) {
    return {};
  }
  return {.branch = row.text(1),
          .revision = row.number(2),
          .id = row.is_null(3) ? Id() : Id::from_bytes(row.view(3)),
          .committed = row.number(4),
          .committed_id = row.is_null(8) ? Id() : Id::from_bytes(row.view(8)),
          .view = View::from_text(row.view(5)),
          .merging = row.number(6),
          .draft = row.text(7)};
}

void Index::set_position(const Position& position, Slot slot) {
  const auto or_null = [](const Id& id) { return id ? std::optional(id) : std::nullopt; };
  database_.run("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", slot,
                position.branch, position.revision, or_null(position.id), position.committed,
                position.view.text(), position.merging, position.draft,
                or_null(position.committed_id));
}

Tracked Index::find(std::string_view path, Slot slot) {
  auto row = database_.query("SELECT * FROM files WHERE slot = ? AND path = ?", slot, path);
  return row.next() ? tracked_at(row) : Tracked();
}

void Index::put(std::string_view path, const Tracked& row, Slot slot) {
  if (slot == kCurrent && !row.needs_row()) {
    database_.run("DELETE FROM files WHERE slot = 0 AND path = ?", path);
    return;
  }
  const auto& [kind, mine, theirs, beside] = row.conflict;
  const auto& [size, mtime, ctime, inode] = row.stamp;
  database_.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                slot, path, row.base, row.present, row.ahead, row.moved_from, kind, mine, theirs,
                beside, row.seen, size, mtime, ctime, inode);
}

std::vector<FileState> Index::rows(const PathSet& paths, Slot slot) {
  std::vector<FileState> states;
  if (paths.is_everything()) {
    states.reserve(slot == kCurrent ? database_.number("SELECT count(*) FROM files").value() : 0);
  }
  for (const PathRange& range : ranges_of(paths)) {
    append_rows(states, query_range(database_, slot, range));
  }
  return states;
}

std::vector<FileState> Index::rows_below(std::string_view folder) {
  std::vector<FileState> states;
  append_rows(states, query_range(database_, kCurrent, range_below(folder)));
  return states;
}

std::deque<RowStamp> Index::stamps(const PathSet& paths) {
  std::deque<RowStamp> stamps;
  for (const auto& [first, end] : ranges_of(paths)) {
    auto rows = database_.query(
        "SELECT path, size, mtime, ctime, inode, iif(seen = base AND NOT conflict, seen, NULL), "
        "present"
        " FROM files WHERE slot = 0 AND path >= ? AND path < ? ORDER BY path",
        first, end);
    while (rows.next()) {
      const std::optional<Entry> clean = entry_at(rows, 5);
      stamps.push_back({.path = rows.text(0),
                        .stamp = {rows.number(1), rows.integer(2), rows.integer(3), rows.number(4)},
                        .clean_mode = clean ? std::optional(clean->mode) : std::nullopt,
                        .present = rows.flag(6)});
    }
  }
  return stamps;
}

std::vector<FileState> Index::marked_rows() {
  std::vector<FileState> states;
  append_rows(states, database_.query("SELECT * FROM files INDEXED BY marked WHERE slot = 0"
                                      " AND (base IS NULL OR NOT present OR ahead OR conflict)"));
  return states;
}

void Index::clear(Slot slot) {
  database_.run("DELETE FROM files WHERE slot = ?", slot);
  database_.run("DELETE FROM positions WHERE slot = ?", slot);
}

void Index::keep(const Entry& entry, std::string_view content) {
  database_.run("INSERT OR IGNORE INTO kept VALUES (?, ?)", entry, sqlite::Blob{content});
}

std::optional<std::string> Index::kept(const Entry& entry) {
  return database_.text("SELECT content FROM kept WHERE entry = ?", entry);
}

void Index::drop_unused_kept() {
  database_.run(
      "DELETE FROM kept WHERE entry NOT IN (SELECT mine FROM files WHERE conflict AND mine NOT "
      "NULL)");
}

std::vector<api::RuleFile> Index::rule_files() {
  std::vector<api::RuleFile> files;
  for (auto rows = database_.query("SELECT * FROM rule_files ORDER BY path"); rows.next();) {
    files.push_back({rows.text(0), rows.text(1)});
  }
  return files;
}

}  // namespace flr::client
