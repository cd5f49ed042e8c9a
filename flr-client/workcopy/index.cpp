#include "flr-client/workcopy/index.h"

#include <algorithm>
#include <utility>

#include "flr-client/workcopy/index_schema.h"
#include "flr-client/workcopy/view.h"
#include "lib/api/call.h"
#include "lib/content/id.h"
#include "lib/merge/merge_sides.h"
#include "lib/sqlite/rows.h"

namespace flr::client {
namespace {

Id id_at(const sqlite::Rows& row, int column) {
  return row.is_null(column) ? Id() : Id::from_bytes(row.view(column));
}

std::optional<Id> id_or_null(const Id& id) {
  return id ? std::optional(id) : std::nullopt;
}

std::string joined_ids(const std::vector<Id>& ids) {
  std::string bytes;
  for (const Id& id : ids) {
    bytes += id.bytes();
  }
  return bytes;
}

std::vector<Id> split_ids(std::string_view bytes) {
  std::vector<Id> ids;
  for (; bytes.size() >= Id::kSize; bytes.remove_prefix(Id::kSize)) {
    ids.push_back(Id::from_bytes(bytes.substr(0, Id::kSize)));
  }
  return ids;
}

std::optional<Entry> entry_at(const sqlite::Rows& row, int column) {
  return Entry::from_bytes(row.view(column));
}

// From `SELECT * FROM files`.
Tracked tracked_at(const sqlite::Rows& row) {
  return {.base = entry_at(row, 2),
          .present = row.flag(3),
          .ahead = row.flag(4),
          .base_revision = row.number(15),
          .doubts_base = row.flag(16),
          .left_out = row.flag(17),
          .picked = entry_at(row, 18),
          .moved_from = row.text(5),
          .conflict = {static_cast<ConflictKind>(row.integer(6)), entry_at(row, 7),
                       entry_at(row, 8), row.text(9), entry_at(row, 19), row.text(20)},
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
    return {{"", std::string(kMaxNameBytes + 1, '\xff')}};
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
          .id = id_at(row, 3),
          .committed = row.number(4),
          .committed_id = id_at(row, 8),
          .view = View::from_text(row.view(5)),
          .merging = row.number(6),
          .merging_id = id_at(row, 9),
          .draft = row.text(7),
          .backs_out = split_ids(row.view(10))};
}

void Index::set_position(const Position& position, Slot slot) {
  const std::string backs_out = joined_ids(position.backs_out);
  database_.run("INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", slot,
                position.branch, position.revision, id_or_null(position.id), position.committed,
                position.view.text(), position.merging, position.draft,
                id_or_null(position.committed_id), id_or_null(position.merging_id),
                sqlite::Blob{backs_out});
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
  const auto& [kind, mine, theirs, beside, conflict_base, other_path] = row.conflict;
  const auto& [size, mtime, ctime, inode] = row.stamp;
  database_.run(
      "INSERT OR REPLACE INTO files"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      slot, path, row.base, row.present, row.ahead, row.moved_from, kind, mine, theirs, beside,
      row.seen, size, mtime, ctime, inode, row.base_revision, row.doubts_base, row.left_out,
      row.picked, conflict_base, other_path);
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
  append_rows(states, database_.query(
                          "SELECT * FROM files INDEXED BY marked WHERE slot = 0"
                          " AND (base IS NULL OR NOT present OR ahead OR conflict OR left_out)"));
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

std::vector<api::NumberedId> Index::lineage() {
  std::vector<api::NumberedId> revisions;
  for (auto rows = database_.query("SELECT * FROM lineage ORDER BY number DESC"); rows.next();) {
    revisions.push_back({rows.number(0), id_at(rows, 1)});
  }
  return revisions;
}

bool Index::has_in_lineage(std::uint64_t revision) {
  return database_.number("SELECT 1 FROM lineage WHERE number = ?", revision).has_value();
}

void Index::extend_lineage(const api::Lineage& news) {
  database_.run("DELETE FROM lineage WHERE number > ?1 OR ?1 = 0", news.joins);
  for (const api::NumberedId& revision : news.revisions) {
    add_to_lineage(revision);
  }
  if (news.joins == 0 && !news.revisions.empty() && news.revisions.size() < api::kPageItems) {
    add_to_lineage({});
  }
  database_.run(
      "DELETE FROM lineage WHERE number <="
      " (SELECT number FROM lineage ORDER BY number DESC LIMIT 1 OFFSET ?)",
      api::kPageItems);
}

void Index::add_to_lineage(const api::NumberedId& revision) {
  database_.run("INSERT OR REPLACE INTO lineage VALUES (?, ?)", revision.number,
                id_or_null(revision.id));
}

}  // namespace flr::client
