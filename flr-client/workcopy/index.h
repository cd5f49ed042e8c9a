// .flr/index.db: where a working copy stands, and a row for each path that it tracks.
// Threads: one at a time.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/kept_folder.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/api/history_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/os/local_path.h"
#include "lib/sqlite/database.h"

namespace flr::client {

// The index holds several sets of rows, each with a position and known by its slot. Slots above 0
// are the entries of the undo log.
using Slot = std::int64_t;
inline constexpr Slot kCurrent = 0;
// The slot of the rows as they will be if the commit that is being sent lands.
inline constexpr Slot kPending = -1;

// The part of a row that status needs to skip an unchanged file.
struct RowStamp {
  std::string path;
  Stamp stamp;
  // If the file has this mode and that stamp, it is just what the server has.
  std::optional<Mode> clean_mode;
  bool present = false;
};

class Index {
 public:
  Index(const LocalPath& path, sqlite::Database::Access access);

  sqlite::Database& database() { return database_; }

  std::optional<std::string> setting(std::string_view name);
  // Passing nullopt erases the value.
  void set_setting(std::string_view name, const std::optional<std::string>& value);

  Position position(Slot slot = kCurrent);
  void set_position(const Position& position, Slot slot = kCurrent);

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
  // For a commit: undo can no longer bring back a merge or a drafted message.
  void drop_undo_positions();

  // See folder_cache.h.
  std::optional<std::string> folder_record(std::string_view folder);
  void set_folder_record(std::string_view folder, std::string_view record);
  // A number that changes whenever another process has written to the index.
  std::uint64_t version();

  KeptFolders folders();
  void set_folders(const KeptFolders& folders);
  // Notes what a commit is about to send. The second says whether it landed.
  void note_sent_folders(const std::vector<api::FolderChange>& changes);
  void settle_sent_folders(bool has_landed);

  // Keeps the user's version of a file while conflict markers stand in its place.
  void keep(const Entry& entry, std::string_view content);
  std::optional<std::string> kept(const Entry& entry);
  void drop_unused_kept();

  // The server's last answers about rules and locks.
  std::vector<api::RuleFile> rule_files();
  void set_rule_files(const std::vector<api::RuleFile>& files);
  std::vector<api::LockInfo> locks();
  void set_locks(const std::vector<api::LockInfo>& locks);

  // The lineage is the working copy's revision, its first parent, that one's, and so on, and the
  // copy's own later commits. After a restore it shows where the histories part. Newest first. It
  // has revision 0 only if it reaches all the way back.
  std::vector<api::NumberedId> lineage();
  [[nodiscard]] bool has_in_lineage(std::uint64_t revision);
  // Replaces all revisions that are newer than `news.joins`, and keeps only the newest kPageItems.
  void extend_lineage(const api::Lineage& news);
  void add_to_lineage(const api::NumberedId& revision);

 private:
  void drop_folder_records_above(std::string_view path);

  sqlite::Database database_;
};

}  // namespace flr::client
