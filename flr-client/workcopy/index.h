// .flr/index.db: a row for each path that a working copy tracks, and its settings. The other tables
// of that file have a class each, in tables/.
// Threads: one at a time.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/tables/folder_table.h"
#include "flr-client/workcopy/tables/kept_versions.h"
#include "flr-client/workcopy/tables/last_answers.h"
#include "flr-client/workcopy/tables/lineage_table.h"
#include "flr-client/workcopy/tables/positions.h"
#include "flr-client/workcopy/tables/slot.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/os/local_path.h"
#include "lib/sqlite/database.h"

namespace flr::client {

// The part of a row that status needs to skip an unchanged file.
struct RowStamp {
  std::string path;
  Stamp stamp;
  // If the file has this mode and that stamp, it is just what the server has.
  std::optional<Mode> clean_mode;
  bool present = false;
};

class Index {
  // First, since the tables below borrow it.
  sqlite::Database database_;

 public:
  Index(const LocalPath& path, sqlite::Database::Access access);

  sqlite::Database& database() { return database_; }

  Positions positions{database_};
  FolderTable folders{database_};
  KeptVersions kept_versions{database_};
  LastAnswers last_answers{database_};
  LineageTable lineage{database_};

  std::optional<std::string> setting(std::string_view name);
  // Passing nullopt erases the value.
  void set_setting(std::string_view name, const std::optional<std::string>& value);

  Tracked find(std::string_view path, Slot slot = kCurrent);
  // Stores a row. A current row that describes an untracked path is erased instead.
  void put(std::string_view path, const Tracked& row, Slot slot = kCurrent);

  // Returns rows in byte order of their paths. The parts of each FileState about the disk are
  // empty.
  std::vector<FileState> rows(const PathSet& paths, Slot slot = kCurrent);
  // Whether the path, or anything below it, has a current row.
  bool has_rows(const std::string& path);
  std::vector<FileState> rows_below(std::string_view folder);
  std::deque<RowStamp> stamps(const PathSet& paths);
  // The paths directly in a folder that have a row or hold one, in byte order. A folder's path gets
  // a final '/'. It never reads what lies deeper.
  std::vector<std::string> children(std::string_view folder);
  // The same with their stamps, but each `path` is only the name inside the folder.
  std::vector<RowStamp> stamps_in(std::string_view folder);
  // The rows that are added, removed, ahead, left out or in conflict. This is quick, since it never
  // reads the others.
  std::vector<FileState> marked_rows();
  // What the server has, for each current row.
  std::vector<Entry> bases();
  // For a commit that has landed: the pending rows replace the current ones. Unless `ahead_at` is
  // 0, they are marked as being ahead, at that revision.
  void make_pending_current(std::uint64_t ahead_at);
  void clear(Slot slot);
  // Makes the files whose ctime is this or later be read again, whatever their stamps say.
  void forget_seen_since(std::int64_t ctime);
  // For a rejoin: the server may have lost what undo's copies of later work were made on.
  void doubt_undo_bases_after(std::uint64_t revision);

  // See folder_cache.h.
  std::optional<std::string> folder_record(std::string_view folder);
  void set_folder_record(std::string_view folder, std::string_view record);
  // A number that changes whenever another process has written to the index.
  std::uint64_t version();

 private:
  void drop_folder_records_above(std::string_view path);
};

}  // namespace flr::client
