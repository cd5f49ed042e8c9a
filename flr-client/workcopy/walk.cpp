#include "flr-client/workcopy/walk.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "flr-client/workcopy/ignores.h"
#include "flr-client/workcopy/index.h"
#include "lib/base/at_exit.h"
#include "lib/base/error.h"
#include "lib/base/observer.h"
#include "lib/base/pool.h"
#include "lib/base/task_pool.h"
#include "lib/base/text.h"
#include "lib/os/disk.h"
#include "lib/os/disk_file.h"
#include "lib/os/machine.h"

namespace flr::client {
namespace {

// Folders are listed while the index is being read. Each row is then marked by the one task that
// has its folder.
class Walk {
 public:
  Walk(WorkingCopy& copy, AlsoListed also)
      : index_(copy.index()),
        observer_(copy.observer()),
        also_(also),
        above_root_(copy.index()),
        disks_([&copy] { return std::make_unique<Disk>(copy.disk()); }) {}

  std::vector<FileState> run(const PathSet& paths) {
    const auto disk = disks_.borrow();
    std::vector<std::tuple<std::string, DiskFile, Ignores>> named;
    for (const std::string& root : paths.roots()) {
      if (const std::optional<DiskFile> file = disk->examine(root)) {
        named.emplace_back(root, *file, above_root_.around(*disk, root));
      }
    }
    {
      // Whatever happens here, no task may be left waiting.
      const AtExit release([this] { rows_read_.set_value(); });
      for (const auto& [root, file, around] : named) {
        if (file.is_folder()) {
          pool_.add_nested(std::bind_front(&Walk::list_folder, this, root, around));
        }
      }
      read_rows(paths);
    }
    for (const auto& [root, file, around] : named) {
      if (!file.is_folder()) {
        visit_file(root, file, around, true, all_rows());
      }
    }
    visit_early_listings(*disk);
    pool_.wait();

    for (RowStamp& row : rows_) {
      if (!row.is_found) {
        listed_.push_back({std::move(row.path)});
      }
    }
    return std::move(listed_);
  }

  // After run(): what no ignore rule covers, and was passed over all the same. With why.
  [[nodiscard]] const std::map<std::string, std::string>& left_out() const { return left_out_; }

 private:
  struct Listing {
    std::string folder;
    Ignores ignores;
    std::vector<std::pair<std::string, DiskFile>> files;
  };
  struct Rows {
    std::deque<RowStamp>::iterator begin;
    std::deque<RowStamp>::iterator end;
  };

  void read_rows(const PathSet& paths) {
    rows_ = index_.stamps(paths);
    for (const RowStamp& row : rows_) {
      for (std::string_view path = row.path; !is_ascii(path); path = parent_path(path)) {
        spellings_.emplace(composed(path), path);
      }
    }
  }

  void list_folder(const std::string& folder, const Ignores& around) {
    observer_.throw_if_cancelled();
    const auto disk = disks_.borrow();
    std::vector<std::pair<std::string, DiskFile>> files;
    try {
      files = disk->list(folder);
    } catch (const Error& error) {
      // Tracked files that cannot be seen would pass for deleted.
      if (error.code() != Code::kForbidden || folder.empty() || has_rows_below(folder)) {
        throw;
      }
      note_left_out(folder, "it cannot be read");
      return;
    }
    const bool may_have_rules =
        std::ranges::any_of(files, [](const auto& file) { return file.first.starts_with('.'); });
    Listing listing{folder, around.inside(*disk, folder, may_have_rules), std::move(files)};
    if (!also_.ignored && !folder.empty() && listing.ignores.repository() == folder) {
      note_left_out(folder, has_rows_below(folder)
                                ? "it is another repository; only its tracked files count"
                                : "it is another repository");
    }
    for (const auto& [name, file] : listing.files) {
      if (!file.is_folder() || is_reserved_name(name)) {
        continue;
      }
      const std::string path = tracked_spelling(*disk, join_path(folder, name), file);
      if (also_.ignored || !listing.ignores.ignores(path, true) || has_rows_below(path)) {
        pool_.add_nested(std::bind_front(&Walk::list_folder, this, path, listing.ignores));
      }
    }
    if (const std::lock_guard lock(mutex_);
        has_rows_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      early_.push_back(std::move(listing));
      return;
    }
    visit_files(*disk, listing);
  }

  void note_left_out(const std::string& path, const char* reason) {
    const std::lock_guard lock(mutex_);
    left_out_.emplace(path, reason);
  }

  // Once there are rows, no task adds to these.
  void visit_early_listings(Disk& disk) {
    std::unique_lock lock(mutex_);
    const std::vector<Listing> listings = std::move(early_);
    lock.unlock();
    for (const Listing& listing : listings) {
      visit_files(disk, listing);
    }
  }

  void visit_files(Disk& disk, const Listing& listing) {
    const Rows rows = rows_below(listing.folder);
    std::string path = listing.folder.empty() ? "" : listing.folder + '/';
    const std::size_t name_start = path.size();
    for (const auto& [name, file] : listing.files) {
      if (file.is_folder() || is_reserved_name(name)) {
        continue;
      }
      path.replace(name_start, std::string::npos, name);
      if (is_ascii(path)) {
        visit_file(path, file, listing.ignores, also_.ignored, rows);
      } else {
        visit_file(tracked_spelling(disk, path, file), file, listing.ignores, also_.ignored,
                   all_rows());
      }
    }
  }

  void visit_file(const std::string& path, const DiskFile& file, const Ignores& ignores,
                  bool lists_ignored, const Rows& candidates) {
    const auto row =
        std::ranges::lower_bound(candidates.begin, candidates.end, path, {}, &RowStamp::path);
    const bool is_tracked = row != candidates.end && row->path == path;
    const bool is_present = is_tracked && row->present;
    if (is_tracked) {
      row->is_found = true;
    }
    const bool has_clean_mode =
        is_present && row->clean_mode && (!file.knows_mode || row->clean_mode == file.mode);
    if (has_clean_mode && !also_.unchanged && file.is_storable() && row->stamp == file.stamp) {
      return;
    }
    const bool is_ignored = !is_present && ignores.ignores(path, false);
    if (file.is_link() && !is_ignored && !ignores.ignores(path, true)) {
      note_left_out(path, "it is a link, which FLR neither follows nor stores on this system");
    }
    if (is_tracked || (file.is_storable() && (!is_ignored || lists_ignored))) {
      const std::lock_guard lock(mutex_);
      listed_.push_back({.path = path, .disk = file, .ignored = is_ignored});
    }
  }

  // A tracked name may have come back from another system with its accents spelled otherwise.
  std::string tracked_spelling(Disk& disk, std::string path, const DiskFile& file) const {
    if (is_ascii(path)) {
      return path;
    }
    has_rows_.wait();
    const auto tracked = spellings_.find(composed(path));
    if (tracked == spellings_.end() || tracked->second == path) {
      return path;
    }
    // If the tracked spelling leads to another file, both exist, and this one is a twin.
    const auto found = disk.examine(tracked->second);
    return found && found->stamp.inode == file.stamp.inode ? std::string(tracked->second) : path;
  }

  Rows all_rows() { return {rows_.begin(), rows_.end()}; }

  // '0' is the byte after '/'.
  Rows rows_below(const std::string& folder) {
    has_rows_.wait();
    if (folder.empty()) {
      return all_rows();
    }
    return {std::ranges::lower_bound(rows_, folder + '/', {}, &RowStamp::path),
            std::ranges::lower_bound(rows_, folder + '0', {}, &RowStamp::path)};
  }

  bool has_rows_below(const std::string& folder) {
    const Rows rows = rows_below(folder);
    return rows.begin != rows.end;
  }

  Index& index_;
  Observer& observer_;
  const AlsoListed also_;
  const Ignores above_root_;
  std::promise<void> rows_read_;
  // Until then, only the first thread uses the two below.
  const std::shared_future<void> has_rows_ = rows_read_.get_future();
  std::deque<RowStamp> rows_;
  std::unordered_map<std::string, std::string_view> spellings_;  // Tracked paths, by their NFC.
  Pool<Disk> disks_;
  std::mutex mutex_;            // Guards the three below.
  std::vector<Listing> early_;  // Listed before there were rows.
  std::vector<FileState> listed_;
  std::map<std::string, std::string> left_out_;
  TaskPool pool_{core_count()};
};

}  // namespace

std::vector<FileState> walk(WorkingCopy& copy, const PathSet& paths, AlsoListed also) {
  Walk walker(copy, also);
  std::vector<FileState> files = walker.run(paths);
  for (const auto& [path, reason] : walker.left_out()) {
    const bool is_folder = !copy.disk().examine(path).value_or(DiskFile()).is_link();
    copy.warn_once(fmt::format("{}{} is left out: {}", is_folder ? "the folder " : "",
                               copy.quoted(path), reason));
  }
  return files;
}

}  // namespace flr::client
