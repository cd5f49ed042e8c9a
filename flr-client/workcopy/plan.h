// A set of changes to a working copy's files and rows, made all together or not at all.
// Every command that overwrites or removes files does it through one of these.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/transfer/download.h"
#include "flr-client/workcopy/folder_plan.h"
#include "flr-client/workcopy/journal.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/undo_log.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"

namespace flr::client {

class Plan {
 public:
  // Whether the user has asked for untracked files at the planned paths to be overwritten.
  enum class Untracked { kProtect, kOverwrite };

  // Uncommitted work that the plan overwrites goes into the undo log, under the name `command`.
  // Leave that empty only if the plan can overwrite no such work.
  explicit Plan(WorkingCopy& copy, std::string command = "",
                Untracked untracked = Untracked::kProtect);

  // Call this first for a plan that is only to be previewed. It then writes nothing.
  void make_dry() { is_dry_ = true; }

  // The state of a path when the plan first looked at it. Its `content` is known only after
  // read_files().
  const FileState& before(const std::string& path) { return step(path).before; }
  // Learns the content of every file that the plan has looked at.
  void read_files();
  void read_files(const std::vector<FileState>& more);

  // Brings back the committed file that was moved away from this path. Returns false, and plans
  // nothing, if something else is there now.
  bool restore_moved_file(const std::string& path);

  void set_row(const std::string& path, Tracked row);
  // Makes the path hold content that the server has, or nothing.
  void set_file(const std::string& path, const std::optional<Entry>& entry);
  // Makes it hold content that exists nowhere else, which is therefore synced to the disk.
  void set_bytes(const std::string& path, Mode mode, std::string_view content);
  // The same, for the content of another file in the working copy.
  void set_copy(const std::string& path, const std::string& source, const Entry& entry);
  // Keeps the user's version of a file that gets conflict markers.
  void keep(const Entry& entry, std::string_view content);
  FolderPlan& folders() { return folders_; }
  UndoRecorder& undo() { return undo_; }
  // A free name beside `path`.
  std::string name_beside(const std::string& path, std::string_view label);

  // For a move to another revision: the ancestors of that revision, as the server told them.
  void set_lineage(api::Lineage lineage) { lineage_ = std::move(lineage); }

  // Throws, having changed nothing, if a download fails or something untracked is in the way.
  // A committed file is left out instead, and named, if its content was purged or the disk cannot
  // hold its name. Throws kBusy, with all else done, if another program keeps a file open.
  void apply(const Position& position);

  struct Preview {
    std::uint64_t bytes = 0;           // The size of the files that would come from the server.
    std::uint64_t download_bytes = 0;  // The same, without the parts that the old files have.
    std::map<std::string, Conflict> conflicts;
  };
  // In place of apply(). Throws if something untracked is in the way.
  Preview preview();

 private:
  struct Step {
    FileState before;
    Tracked row;
    bool has_new_row = false;
    bool changes_file = false;
    std::optional<Entry> file;
    bool is_staged = false;
    std::optional<Entry> unheld;  // What `file` was, before its name was left out.
  };

  struct Staged {
    std::vector<JournalStep> journal;
    std::int64_t newest_ctime = 0;
    std::int64_t oldest_mtime = INT64_MAX;
  };

  // Whether neither the disk nor the index has the path's folder.
  bool is_in_new_folder(const std::string& path);
  Step& step(const std::string& path);
  Step& plan_file(const std::string& path, const std::optional<Entry>& entry);
  void require_holdable(const std::string& path) const;
  [[nodiscard]] Error cannot_hold(const std::string& path, const std::string& reason) const;
  void leave_out_names();
  static LeftOut left_out_after(const Step& step);
  void forget_twins_of_removed();
  void check_way(const std::string& path, const Step& step);
  void check_twins(const std::string& path);
  void check_all_removed(const std::string& folder);
  [[nodiscard]] bool removes(const std::string& path) const;
  [[nodiscard]] Error in_the_way(const std::string& obstacle) const;
  void end_stale_renames();
  void stage_from_server();
  void find_downloads(std::vector<FileAt>& wanted, std::vector<FileAt>& donors) const;
  void download_steps();
  bool leave_out_purged();
  void name_left_out() const;
  void protect_staged_files();
  void check_steps();
  void stage_files();
  void stamp_staged_files();
  Staged stamp_steps();

  WorkingCopy& copy_;
  const Untracked untracked_;
  UndoRecorder undo_;
  FolderPlan folders_{copy_};
  bool is_dry_ = false;
  std::map<std::string, Step> steps_;
  std::optional<api::Lineage> lineage_;
  std::map<std::string, std::string> newly_left_out_;  // With why.
  // The last folder that was found to have nothing in its way, which saves checking it again.
  std::string clear_folder_;
  // The last answers of is_in_new_folder().
  std::string new_folder_;
  std::string known_folder_;
};

}  // namespace flr::client
