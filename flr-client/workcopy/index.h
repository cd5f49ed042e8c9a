// .flr/index.db: where a working copy stands, and a row for each path that it tracks.
// Threads: one at a time.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/api/history_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/sqlite/database.h"

namespace flr::client {

// The index holds several sets of rows, each with a position. Those above 0 are the undo log's.
using Slot = std::int64_t;
inline constexpr Slot kCurrent = 0;
// The rows as they will be if the commit that is on its way lands.
inline constexpr Slot kPending = -1;

// As much of a row as it takes to pass over a file that is as it was. It is far smaller.
struct RowStamp {
  std::string path;
  Stamp stamp;
  // With this mode and that stamp, the file is just what the server has.
  std::optional<Mode> clean_mode;
  bool present = false;
  bool is_found = false;  // On the disk. For the caller to fill in.
};

class Index {
 public:
  Index(const std::filesystem::path& path, sqlite::Database::Access access);

  sqlite::Database& database() { return database_; }

  std::optional<std::string> setting(std::string_view name);
  // Nothing erases it.
  void set_setting(std::string_view name, const std::optional<std::string>& value);

  Position position(Slot slot = kCurrent);
  void set_position(const Position& position, Slot slot = kCurrent);

  Tracked find(std::string_view path, Slot slot = kCurrent);
  // Erases the current row if it is no longer needed.
  void put(std::string_view path, const Tracked& row, Slot slot = kCurrent);

  // Rows as FileStates that know nothing of the disk yet, in byte order of their paths.
  std::vector<FileState> rows(const PathSet& paths, Slot slot = kCurrent);
  std::vector<FileState> rows_below(std::string_view folder);
  std::deque<RowStamp> stamps(const PathSet& paths);
  // The few that are added, removed, ahead, left out or in conflict. Never reads the others.
  std::vector<FileState> marked_rows();
  void clear(Slot slot);
  // Makes the files whose ctime is this or later be read again, whatever their stamps say.
  void forget_seen_since(std::int64_t ctime);
  // For a rejoin: the server may have lost what undo's copies of later work were made on.
  void doubt_undo_bases_after(std::uint64_t revision);
  // For a commit: undo can no longer bring back a merge or a drafted message.
  void drop_undo_positions();

  // The version of a file that a text conflict's markers replaced.
  void keep(const Entry& entry, std::string_view content);
  std::optional<std::string> kept(const Entry& entry);
  void drop_unused_kept();

  // The server's last answers about rules and locks.
  std::vector<api::RuleFile> rule_files();
  void set_rule_files(const std::vector<api::RuleFile>& files);
  std::vector<api::LockInfo> locks();
  void set_locks(const std::vector<api::LockInfo>& locks);

  // The ids of the copy's revision, its first parent, that one's, and so on, and of the copy's own
  // later commits. Newest first. It holds revision 0 only if it reaches all the way back.
  std::vector<api::NumberedId> lineage();
  [[nodiscard]] bool has_in_lineage(std::uint64_t revision);
  // Replaces all that is newer than `news.joins`, and forgets the oldest past a page.
  void extend_lineage(const api::Lineage& news);
  void add_to_lineage(const api::NumberedId& revision);

 private:
  sqlite::Database database_;
};

}  // namespace flr::client
