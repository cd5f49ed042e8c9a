// A macro, because a statement must be one string literal.
#define FILE_COLUMNS                                                                       \
  " path, base, present, ahead, base_revision, doubts_base, left_out, picked, moved_from," \
  " conflict, mine, theirs, beside, conflict_base, other_path, seen, size, mtime, ctime, inode "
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

Position Index::position(Slot slot) {
  using std::string;
  using std::uint64_t;
  const auto row =
      database_.select_one<string, uint64_t, std::optional<Id>, uint64_t, std::optional<Id>, string,
                           uint64_t, std::optional<Id>, string, string>(
          "SELECT branch, revision, id, committed, committed_id, view, merging, merging_id, draft,"
          " backs_out FROM positions WHERE slot = ?",
          slot);
  if (!row) {
    return {};
  }
  const auto& [branch, revision, id, committed, committed_id, view, merging, merging_id, draft,
               backs_out] = *row;
  return {.branch = branch,
          .revision = revision,
          .id = id.value_or(Id()),
          .committed = committed,
          .committed_id = committed_id.value_or(Id()),
          .view = View::from_text(view),
          .merging = merging,
          .merging_id = merging_id.value_or(Id()),
          .draft = draft,
          .backs_out = split_ids(backs_out)};
}

void Index::set_position(const Position& position, Slot slot) {
  const std::string backs_out = joined_ids(position.backs_out);
  database_.run(
      "INSERT OR REPLACE INTO positions(slot, branch, revision, id, committed, view, merging,"
      " draft, committed_id, merging_id, backs_out) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      slot, position.branch, position.revision, id_or_null(position.id), position.committed,
      position.view.text(), position.merging, position.draft, id_or_null(position.committed_id),
      id_or_null(position.merging_id), sqlite::Blob{backs_out});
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
  database_.run("UPDATE OR REPLACE files SET slot = 0 WHERE slot = ?", kPending);
  // A deleted file needs no row any more.
  for (const FileState& file : marked_rows()) {
    if (!file.row.needs_row()) {
      put(file.path, file.row);
    }
  }
}

void Index::clear(Slot slot) {
  if (slot == kCurrent) {
    database_.run("DELETE FROM folder_records");
  }
  database_.run("DELETE FROM files WHERE slot = ?", slot);
  database_.run("DELETE FROM positions WHERE slot = ?", slot);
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

void Index::drop_undo_positions() {
  database_.run("DELETE FROM positions WHERE slot > 0");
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

KeptFolders Index::folders() {
  KeptFolders folders;
  for (auto [path, base, present] :
       database_.select<std::string, bool, bool>("SELECT path, base, present FROM folders")) {
    folders.emplace(std::move(path), KeptFolder{base, present});
  }
  return folders;
}

void Index::set_folders(const KeptFolders& folders) {
  database_.run("DELETE FROM folders");
  for (const auto& [path, row] : folders) {
    database_.run("INSERT INTO folders(path, base, present) VALUES (?, ?, ?)", path, row.base,
                  row.present);
  }
}

void Index::note_sent_folders(const std::vector<api::FolderChange>& changes) {
  for (const auto& [path, is_added] : changes) {
    database_.run("UPDATE folders SET sent = ? WHERE path = ?", is_added, path);
  }
}

void Index::settle_sent_folders(bool has_landed) {
  database_.run(
      "UPDATE folders SET base = iif(?1, sent, base), present = iif(?1, sent, present), sent = NULL"
      " WHERE sent NOT NULL",
      has_landed);
  // A folder in which something is committed is no longer an empty one. '0' is the byte after '/'.
  database_.run(
      "UPDATE folders SET base = 0, present = 0 WHERE ? AND base AND present AND ("
      " EXISTS (SELECT 1 FROM files f WHERE slot = 0 AND f.path > folders.path || '/'"
      "  AND f.path < folders.path || '0' AND f.base NOT NULL AND f.present)"
      " OR EXISTS (SELECT 1 FROM folders f WHERE f.path > folders.path || '/'"
      "  AND f.path < folders.path || '0' AND f.base))",
      has_landed);
}

void Index::keep(const Entry& entry, std::string_view content) {
  database_.run("INSERT OR IGNORE INTO kept(entry, content) VALUES (?, ?)", entry,
                sqlite::Blob{content});
}

std::optional<std::string> Index::kept(const Entry& entry) {
  return database_.text("SELECT content FROM kept WHERE entry = ?", entry);
}

void Index::drop_unused_kept() {
  database_.run(
      "DELETE FROM kept"
      " WHERE entry NOT IN (SELECT mine FROM files WHERE conflict AND mine NOT NULL)");
}

std::vector<api::RuleFile> Index::rule_files() {
  std::vector<api::RuleFile> files;
  for (auto [path, text] : database_.select<std::string, std::string>(
           "SELECT path, text FROM rule_files ORDER BY path")) {
    files.push_back({std::move(path), std::move(text)});
  }
  return files;
}

void Index::set_rule_files(const std::vector<api::RuleFile>& files) {
  database_.run("DELETE FROM rule_files");
  for (const api::RuleFile& file : files) {
    database_.run("INSERT OR REPLACE INTO rule_files(path, text) VALUES (?, ?)", file.path,
                  file.text);
  }
}

std::vector<api::LockInfo> Index::locks() {
  using std::string;
  auto rows = database_.select<string, string, string, string, std::int64_t, string, string>(
      "SELECT path, user, branch, reason, created, copy, place FROM locks");
  std::vector<api::LockInfo> locks;
  for (const auto& [path, user, branch, reason, created, copy, place] : rows) {
    locks.push_back({path, user, branch, reason, created, copy, place});
  }
  return locks;
}

void Index::set_locks(const std::vector<api::LockInfo>& locks) {
  database_.run("DELETE FROM locks");
  for (const auto& [path, user, branch, reason, created, copy, place] : locks) {
    database_.run(
        "INSERT INTO locks(path, user, branch, reason, created, copy, place)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        path, user, branch, reason, created, copy, place);
  }
}

std::vector<api::NumberedId> Index::lineage() {
  std::vector<api::NumberedId> revisions;
  for (const auto& [number, id] : database_.select<std::uint64_t, std::optional<Id>>(
           "SELECT number, id FROM lineage ORDER BY number DESC")) {
    revisions.push_back({number, id.value_or(Id())});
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
  database_.run("INSERT OR REPLACE INTO lineage(number, id) VALUES (?, ?)", revision.number,
                id_or_null(revision.id));
}

}  // namespace flr::client
