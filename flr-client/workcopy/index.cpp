// A macro, because a statement must be one string literal.
#define FILE_COLUMNS                                                                       \
  " path, base, present, ahead, base_revision, doubts_base, left_out, picked, moved_from," \
  " conflict, mine, theirs, beside, conflict_base, other_path, seen, size, mtime, ctime, inode "
#include "flr-client/workcopy/index.h"

#include <algorithm>
#include <utility>

#include "flr-client/workcopy/index_schema.h"
#include "lib/merge/merge_sides.h"
#include "lib/sqlite/rows.h"

namespace flr::client {
namespace {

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

// `sql` selects FILE_COLUMNS.
template <typename... Values>
void append_rows(std::vector<FileState>& states, sqlite::Database& database, const char* sql,
                 const Values&... values) {
  using Version = std::optional<Entry>;
  using std::string;
  auto rows =
      database.select<string, Version, bool, bool, std::uint64_t, bool, LeftOut, Version, string,
                      ConflictKind, Version, Version, string, Version, string, Version,
                      std::uint64_t, std::int64_t, std::int64_t, std::uint64_t>(sql, values...);
  for (auto [path, base, present, ahead, base_revision, doubts_base, left_out, picked, moved_from,
             conflict, mine, theirs, beside, conflict_base, other_path, seen, size, mtime, ctime,
             inode] : rows) {
    Tracked row{.base = base,
                .present = present,
                .ahead = ahead,
                .base_revision = base_revision,
                .doubts_base = doubts_base,
                .left_out = left_out,
                .picked = picked,
                .moved_from = std::move(moved_from),
                .conflict = Conflict{conflict, mine, theirs, std::move(beside), conflict_base,
                                     std::move(other_path)},
                .seen = seen,
                .stamp = {size, mtime, ctime, inode}};
    states.push_back({std::move(path), std::move(row)});
  }
}

void append_range(std::vector<FileState>& states, sqlite::Database& database, Slot slot,
                  const PathRange& range) {
  append_rows(states, database,
              "SELECT" FILE_COLUMNS
              "FROM files WHERE slot = ? AND path >= ? AND path < ? ORDER BY path",
              slot, range.first, range.second);
}

// Calls `take` with each current row in the range, until that returns false. A row's `path` lacks
// its first `skipped` bytes.
template <typename Take>
void read_stamps(sqlite::Database& database, const PathRange& range, std::size_t skipped,
                 Take take) {
  auto rows = database.select<std::string_view, std::uint64_t, std::int64_t, std::int64_t,
                              std::uint64_t, std::string_view, bool>(
      "SELECT path, size, mtime, ctime, inode, iif(seen = base AND NOT conflict, seen, NULL),"
      " present FROM files WHERE slot = 0 AND path >= ? AND path < ? ORDER BY path",
      range.first, range.second);
  for (const auto [path, size, mtime, ctime, inode, clean_bytes, present] : rows) {
    const std::optional<Entry> clean = Entry::from_bytes(clean_bytes);
    if (!take(RowStamp{.path = std::string(path.substr(skipped)),
                       .stamp = {size, mtime, ctime, inode},
                       .clean_mode = clean ? std::optional(clean->mode) : std::nullopt,
                       .present = present})) {
      return;
    }
  }
}

}  // namespace

Index::Index(const LocalPath& path, sqlite::Database::Access access) : database_(path, access) {
  // Reading uses a few pages of memory again and again, which is quicker than getting new ones.
  // Writing may hold many. A journal that keeps its size is quicker to sync.
  database_.execute(
      "PRAGMA synchronous = FULL;"
      "PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 262144;"
      "PRAGMA cache_size = -256; PRAGMA cache_spill = 4096");
  database_.migrate(kIndexSchema);
}

std::optional<std::string> Index::setting(std::string_view name) {
  return database_.text("SELECT value FROM settings WHERE name = ?", name);
}

void Index::set_setting(std::string_view name, const std::optional<std::string>& value) {
  if (value) {
    database_.run("INSERT OR REPLACE INTO settings(name, value) VALUES (?, ?)", name, *value);
  } else {
    database_.run("DELETE FROM settings WHERE name = ?", name);
  }
}

Tracked Index::find(std::string_view path, Slot slot) {
  std::vector<FileState> found;
  append_rows(found, database_, "SELECT" FILE_COLUMNS "FROM files WHERE slot = ? AND path = ?",
              slot, path);
  return found.empty() ? Tracked() : std::move(found.front().row);
}

void Index::put(std::string_view path, const Tracked& row, Slot slot) {
  if (slot == kCurrent) {
    drop_folder_records_above(path);
  }
  if (slot == kCurrent && !row.needs_row()) {
    database_.run("DELETE FROM files WHERE slot = 0 AND path = ?", path);
    return;
  }
  const auto& [kind, mine, theirs, beside, conflict_base, other_path] = *row.conflict;
  const auto& [size, mtime, ctime, inode] = row.stamp;
  database_.run("INSERT OR REPLACE INTO files(slot," FILE_COLUMNS
                ")"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                slot, path, row.base, row.present, row.ahead, row.base_revision, row.doubts_base,
                row.left_out, row.picked, row.moved_from, kind, mine, theirs, beside, conflict_base,
                other_path, row.seen, size, mtime, ctime, inode);
}

std::vector<FileState> Index::rows(const PathSet& paths, Slot slot) {
  std::vector<FileState> states;
  if (paths.is_everything()) {
    states.reserve(slot == kCurrent ? database_.number("SELECT count(*) FROM files").value() : 0);
  }
  for (const PathRange& range : ranges_of(paths)) {
    append_range(states, database_, slot, range);
  }
  return states;
}

bool Index::has_rows(const std::string& path) {
  return std::ranges::any_of(ranges_of(PathSet({path})), [this](const PathRange& range) {
    return database_.exists("SELECT 1 FROM files WHERE slot = 0 AND path >= ? AND path < ?",
                            range.first, range.second);
  });
}

std::vector<FileState> Index::rows_below(std::string_view folder) {
  std::vector<FileState> states;
  append_range(states, database_, kCurrent, range_below(folder));
  return states;
}

std::deque<RowStamp> Index::stamps(const PathSet& paths) {
  std::deque<RowStamp> stamps;
  for (const PathRange& range : ranges_of(paths)) {
    read_stamps(database_, range, 0, [&](RowStamp row) {
      stamps.push_back(std::move(row));
      return true;
    });
  }
  return stamps;
}

std::vector<RowStamp> Index::stamps_in(std::string_view folder) {
  std::vector<RowStamp> stamps;
  const std::size_t name_start = folder.empty() ? 0 : folder.size() + 1;
  const PathRange whole = folder.empty() ? ranges_of(PathSet()).front() : range_below(folder);
  // At the first row of each subfolder, the query starts again behind that subfolder.
  for (std::string next = whole.first; next != whole.second;) {
    const PathRange rest{std::exchange(next, whole.second), whole.second};
    read_stamps(database_, rest, name_start, [&](RowStamp row) {
      const std::size_t slash = row.path.find('/');
      if (slash == std::string::npos) {
        stamps.push_back(std::move(row));
        return true;
      }
      stamps.push_back({row.path.substr(0, slash + 1)});
      next = range_below(join_path(folder, row.path.substr(0, slash))).second;
      return false;
    });
  }
  return stamps;
}

std::vector<std::string> Index::children(std::string_view folder) {
  std::vector<std::string> paths;
  for (const RowStamp& row : stamps_in(folder)) {
    paths.push_back(join_path(folder, row.path));
  }
  return paths;
}

std::vector<FileState> Index::marked_rows() {
  std::vector<FileState> states;
  append_rows(states, database_,
              "SELECT" FILE_COLUMNS
              "FROM files INDEXED BY marked WHERE slot = 0"
              " AND (base IS NULL OR NOT present OR ahead OR conflict OR left_out)");
  return states;
}

std::vector<Entry> Index::bases() {
  std::vector<Entry> bases;
  for (const std::optional<Entry>& base : database_.select<std::optional<Entry>>(
           "SELECT base FROM files WHERE slot = 0 AND base NOT NULL")) {
    bases.push_back(base.value());
  }
  return bases;
}

void Index::make_pending_current(std::uint64_t ahead_at) {
  if (ahead_at != 0) {
    database_.run("UPDATE files SET ahead = 1, base_revision = ? WHERE slot = ?", ahead_at,
                  kPending);
  }
  std::optional<std::string> last_folder;
  for (const std::string_view path :
       database_.select<std::string_view>("SELECT path FROM files WHERE slot = ?", kPending)) {
    if (last_folder != parent_path(path)) {
      last_folder = parent_path(path);
      drop_folder_records_above(path);
    }
  }
  // A deleted file needs no row any more, unless that says from which revision on it is gone.
  database_.run(
      "DELETE FROM files WHERE slot IN (0, ?1)"
      " AND path IN (SELECT path FROM files WHERE slot = ?1 AND base IS NULL AND NOT ahead)",
      kPending);
  database_.run("UPDATE OR REPLACE files SET slot = 0 WHERE slot = ?", kPending);
}

void Index::clear(Slot slot) {
  if (slot == kCurrent) {
    database_.run("DELETE FROM folder_records");
  }
  database_.run("DELETE FROM files WHERE slot = ?", slot);
  positions.erase(slot);
}

void Index::forget_seen_since(std::int64_t ctime) {
  database_.run("DELETE FROM folder_records");
  database_.run("UPDATE files SET ctime = 0 WHERE slot = 0 AND ctime >= ?", ctime);
}

void Index::doubt_undo_bases_after(std::uint64_t revision) {
  database_.run(
      "UPDATE files SET doubts_base = 1, base_revision = 0"
      " WHERE slot > 0 AND (base_revision > ? OR base_revision = 0 AND base NOT NULL)",
      revision);
}

std::optional<std::string> Index::folder_record(std::string_view folder) {
  return database_.text("SELECT record FROM folder_records WHERE path = ?", folder);
}

void Index::set_folder_record(std::string_view folder, std::string_view record) {
  database_.run("INSERT OR REPLACE INTO folder_records(path, record) VALUES (?, ?)", folder,
                sqlite::Blob{record});
}

void Index::drop_folder_records_above(std::string_view path) {
  // A checkout has no records yet, and stores many rows.
  if (!database_.exists("SELECT 1 FROM folder_records")) {
    return;
  }
  while (!path.empty()) {
    path = parent_path(path);
    database_.run("DELETE FROM folder_records WHERE path = ?", path);
  }
}

std::uint64_t Index::version() {
  return database_.number("PRAGMA data_version").value();
}

}  // namespace flr::client
