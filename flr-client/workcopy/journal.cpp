#include "flr-client/workcopy/journal.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/name_beside.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/tracked.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/merge/merge_sides.h"
#include "lib/os/disk.h"
#include "lib/os/names.h"
#include "lib/os/paths.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

class StepRunner {
 public:
  StepRunner(WorkingCopy& copy, std::int64_t newest_ctime)
      : copy_(copy), newest_ctime_(newest_ctime) {}

  void run(const std::vector<JournalStep>& steps) {
    // Removals go first: they may free a name for a folder, or for its twin in another case.
    std::set<std::string_view> emptied;
    for (const JournalStep& step : steps) {
      // The parent of "a/b/" is that folder itself.
      if (!step.writes && !is_of_folder(step)) {
        unless_in_use(step, [&] { remove_old_file(step); });
      }
      if (!step.writes) {
        emptied.insert(parent_path(step.path));
      }
    }
    for (const std::string_view folder : emptied) {
      prune(folder);
    }

    std::string placed;
    for (const JournalStep& step : steps) {
      if (step.writes && !is_of_folder(step) && (placed.empty() || !is_within(step.path, placed))) {
        unless_in_use(step, [&] { placed = place(step); });
      }
    }
    for (const JournalStep& step : steps) {
      if (step.writes && is_of_folder(step)) {
        unless_in_use(step, [&] { make_empty_folder(std::string(parent_path(step.path))); });
      }
    }
    finish();
  }

  // After run(): the steps that are still to do, and those of them whose own file is open.
  std::set<std::string> waiting;
  std::vector<std::string> in_use;

 private:
  static bool is_of_folder(const JournalStep& step) { return step.path.ends_with('/'); }

  // A step also waits if it needs the place of a file that could not be removed.
  void unless_in_use(const JournalStep& step, const std::function<void()>& work) {
    const auto is_in_the_way = [&](const std::string& key) {
      const std::string own = name_key(step.path);
      return is_within(own, key) || is_within(key, own);
    };
    if (step.writes && std::ranges::any_of(unremoved_, is_in_the_way)) {
      waiting.insert(step.path);
      return;
    }
    try {
      work();
    } catch (const Error& error) {
      if (error.code() != Code::kBusy) {
        throw;
      }
      waiting.insert(step.path);
      // A folder that cannot be given its new letter case holds up all the files in it.
      const bool is_folder_held = !twin_folder_.empty();
      const std::string held = is_folder_held ? std::exchange(twin_folder_, "") : step.path;
      if (in_use.empty() || in_use.back() != held) {
        in_use.push_back(held);
      }
      if (!step.writes) {
        unremoved_.push_back(name_key(step.path));
      }
    }
  }

  void make_empty_folder(const std::string& folder) {
    if (!disk_.make_folder(folder)) {
      copy_.warn(fmt::format("cannot make the empty folder {}: {}", copy_.quoted(folder),
                             why_cannot_hold(folder).value_or("a file is in the way")));
    }
  }

  // Brings a whole new folder from the stage. Returns false if its files have to come one by one.
  bool place_folder(const std::string& folder) {
    if (const std::string twin = disk_.spelling_of(folder); twin != folder) {
      twin_folder_ = twin;
      disk_.move(twin, folder);
      twin_folder_.clear();
      return false;
    }
    try {
      disk_.move(staged_path(folder), folder);
      return true;
    } catch (const Error& error) {
      // A virus scanner may have one of those files open.
      return error.code() == Code::kBusy && disk_.make_folder(folder) ? false : throw;
    }
  }

  bool is_unedited(const JournalStep& step, const std::string& path, const DiskFile& found) {
    if (found.stamp == step.expected) {
      return true;
    }
    if (!step.content || !found.is_storable() || found.stamp.size != step.content->size) {
      return false;
    }
    FileState file{.path = path, .disk = found};
    file.disk->assume_mode(step.content->mode);
    copy_.disk().forget_folders();
    hash_files(copy_, std::array{&file});
    return file.content == step.content;
  }

  void remove_old_file(const JournalStep& step) {
    const auto file = disk_.examine(step.path);
    if (file && is_unedited(step, step.path, *file)) {
      disk_.remove(step.path);
    } else if (file && !file->is_folder()) {
      copy_.warn(quote(step.path) + " was about to be removed, but has changed, so it stays");
    }
  }

  // A folder that is about to get new files stays, since a shell may be in it.
  void prune(std::string_view folder) {
    for (; !folder.empty(); folder = parent_path(folder)) {
      const auto kept = kept_folders_.find(folder);
      if ((kept != kept_folders_.end() && kept->second.present) || will_be_refilled(folder) ||
          !disk_.remove_if_empty(folder)) {
        return;
      }
    }
  }

  bool will_be_refilled(std::string_view folder) {
    // '0' is the byte after '/'.
    return copy_.index().database().exists(
        "SELECT 1 FROM journal WHERE writes AND path > ? AND path < ?", std::string(folder) + '/',
        std::string(folder) + '0');
  }

  // Returns what was moved into place: the file, or a whole new folder that holds it.
  std::string place(const JournalStep& step) {
    const std::string staged = staged_path(step.path);
    const auto new_file = disk_.examine(staged);
    if (!new_file) {
      return "";
    }
    for (auto slash = step.path.find('/'); slash != std::string::npos;
         slash = step.path.find('/', slash + 1)) {
      std::string folder = step.path.substr(0, slash);
      if (!disk_.examine(folder) && place_folder(folder)) {
        return folder;
      }
    }

    const std::string old_path = disk_.spelling_of(step.path);
    const auto old_file = disk_.examine(old_path);
    if (old_file && !is_unedited(step, old_path, *old_file) &&
        !(old_file->is_folder() && disk_.remove_if_no_files(old_path))) {
      if (old_path != step.path) {
        disk_.move(old_path, step.path);
      }
      // A move to another file system that was cut off leaves the file in both places.
      if (!disk_.have_same_content(staged, step.path)) {
        place_beside(step.path);
      }
      return step.path;
    }
    disk_.move(staged, step.path);

    // The rename gave it a new ctime. If anything else differs, it has been edited already.
    if (const auto now = disk_.examine(step.path)) {
      Stamp expected = new_file->stamp;
      expected.ctime = now->stamp.ctime;
      if (now->stamp == expected) {
        restamped_.push_back({step.path, true, expected});
        newest_ctime_ = std::max(newest_ctime_, expected.ctime);
      }
    }
    return step.path;
  }

  void place_beside(const std::string& path) {
    Tracked row = copy_.index().find(path);
    const auto is_taken = [this](const std::string& name) {
      return disk_.examine(name).has_value();
    };
    row.conflict = Conflict{.kind = ConflictKind::kWholeFile,
                            .theirs = row.seen,
                            .beside = name_beside(path, "theirs", is_taken)};
    copy_.index().put(path, row);
    disk_.move(staged_path(path), row.conflict->beside);
    copy_.warn(fmt::format("{} changed while it was being replaced; the new version is in {}",
                           quote(path), quote(row.conflict->beside)));
  }

  void finish() {
    Index& index = copy_.index();
    sqlite::Transaction transaction(index.database());
    for (const JournalStep& step : restamped_) {
      Tracked row = index.find(step.path);
      // Only a stamp that was taken in the stage vouches for the content.
      if (row.stamp.inode == step.expected.inode && row.stamp.mtime == step.expected.mtime &&
          row.stamp.size == step.expected.size) {
        row.stamp = step.expected;
        index.put(step.path, row);
      }
    }
    // A file from the present tick of the disk's clock could be edited without a new stamp.
    if (const std::int64_t clock = disk_.clock_after(newest_ctime_); clock <= newest_ctime_) {
      index.forget_seen_since(clock);
    }
    erase_done_steps();
    transaction.commit();
    save_origin(copy_.root(), index);
    try {
      if (waiting.empty()) {
        remove_tree(copy_.control("stage"));
        remove_tree(copy_.control("partial"));
      }
    } catch (const Error& error) {
      // What is left there does no harm, and goes with the next plan.
      if (error.code() != Code::kBusy) {
        throw;
      }
    }
    copy_.disk().forget_folders();
  }

  void erase_done_steps() {
    sqlite::Database& database = copy_.index().database();
    if (waiting.empty()) {
      database.run("DELETE FROM journal");
      return;
    }
    for (const std::string& path : database.select<std::string>("SELECT path FROM journal").all()) {
      if (!waiting.contains(path)) {
        database.run("DELETE FROM journal WHERE path = ?", path);
      }
    }
  }

  WorkingCopy& copy_;
  Disk disk_{copy_.disk()};
  const KeptFolders kept_folders_ = copy_.index().folders.all();
  std::int64_t newest_ctime_;
  std::vector<JournalStep> restamped_;
  std::vector<std::string> unremoved_;  // By name_key().
  std::string twin_folder_;             // Set while that folder is being renamed.
};

Error files_in_use(WorkingCopy& copy, const StepRunner& runner) {
  constexpr std::size_t kMaxNamed = 20;
  std::string names;
  for (const std::string& path : runner.in_use | std::views::take(kMaxNamed)) {
    names += (names.empty() ? "" : ", ") + copy.quoted(path);
  }
  if (runner.in_use.size() > kMaxNamed) {
    names += fmt::format(" and {} more", runner.in_use.size() - kMaxNamed);
  }
  return {Code::kBusy, "cannot finish changing your files",
          fmt::format("another program has {} open", names),
          Details{Reason::kFileInUse, {runner.waiting.begin(), runner.waiting.end()}}};
}

}  // namespace

std::string staged_path(std::string_view path) {
  static const std::string kStage = fmt::format("{}/stage/", kControlFolder);
  return std::string(kStage).append(path);
}

std::string leftover_path(std::string_view path) {
  return fmt::format("{}/partial/{}", kControlFolder, path);
}

void start_stage(WorkingCopy& copy) {
  if (path_exists(copy.control("stage"))) {
    remove_tree(copy.control("partial"));
    rename_path(copy.control("stage"), copy.control("partial"));
    copy.disk().forget_folders();
  }
}

void record_steps(WorkingCopy& copy, const std::vector<JournalStep>& steps) {
  for (const JournalStep& step : steps) {
    const auto& [size, mtime, ctime, inode] = step.expected;
    copy.index().database().run(
        "INSERT INTO journal(path, writes, size, mtime, ctime, inode, content) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        step.path, step.writes, size, mtime, ctime, inode, step.content);
  }
}

void run_steps(WorkingCopy& copy, const std::vector<JournalStep>& steps,
               std::int64_t newest_ctime) {
  StepRunner runner(copy, newest_ctime);
  try {
    runner.run(steps);
  } catch (const Error& error) {
    throw Error(
        error.code(), "cannot finish changing your files", error.summary(),
        "remove that cause; the next flr command then finishes the job, and nothing is lost");
  }
  if (!runner.waiting.empty()) {
    throw files_in_use(copy, runner);
  }
}

bool has_journal(WorkingCopy& copy) {
  return copy.index().database().exists("SELECT 1 FROM journal");
}

void resume_journal(WorkingCopy& copy) {
  std::vector<JournalStep> steps;
  for (const auto& [path, writes, size, mtime, ctime, inode, content] :
       copy.index()
           .database()
           .select<std::string, bool, std::uint64_t, std::int64_t, std::int64_t, std::uint64_t,
                   std::optional<Entry>>("SELECT path, writes, size, mtime, ctime, inode, content "
                                         "FROM journal ORDER BY path")) {
    steps.push_back({path, writes, {size, mtime, ctime, inode}, content});
  }
  if (!steps.empty()) {
    run_steps(copy, steps, 0);
    copy.warn("finished the changes of an earlier command, which was interrupted");
  }
}

}  // namespace flr::client
