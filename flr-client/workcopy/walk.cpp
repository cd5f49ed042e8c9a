#include "flr-client/workcopy/walk.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "flr-client/workcopy/folder_cache.h"
#include "flr-client/workcopy/ignores.h"
#include "flr-client/workcopy/index.h"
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

// The rows directly in one folder, and which of them have been found on the disk.
class FolderRows {
 public:
  explicit FolderRows(const std::vector<RowStamp>& rows) : rows_(rows), is_found_(rows.size()) {}

  // Marks the row as found. A subfolder's name ends in '/'. Returns nullptr if there is no row.
  const RowStamp* take(std::string_view name) {
    const auto row = find(name);
    if (row == rows_.end()) {
      return nullptr;
    }
    is_found_[row - rows_.begin()] = true;
    return &*row;
  }

  // A tracked name may have come back from another system with its accents spelled otherwise.
  std::string_view tracked_spelling(Disk& disk, const std::string& folder,
                                    const std::string& name) {
    if (is_ascii(name) || find(name) != rows_.end() || find(name + '/') != rows_.end()) {
      return name;
    }
    const auto tracked = spellings().find(composed(name));
    if (tracked == spellings().end()) {
      return name;
    }
    // If the tracked spelling leads to another file, both exist, and this one is a twin.
    const bool is_same =
        disk.is_same_file(join_path(folder, name), join_path(folder, tracked->second));
    return is_same ? tracked->second : name;
  }

  [[nodiscard]] std::vector<std::string_view> not_found() const {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (!is_found_[i]) {
        names.emplace_back(rows_[i].path);
      }
    }
    return names;
  }

 private:
  using Spellings = std::unordered_map<std::string, std::string_view>;

  [[nodiscard]] std::vector<RowStamp>::const_iterator find(std::string_view name) const {
    const auto row = std::ranges::lower_bound(rows_, name, {}, &RowStamp::path);
    return row != rows_.end() && row->path == name ? row : rows_.end();
  }

  // The tracked names with accents, by their NFC.
  const Spellings& spellings() {
    if (!spellings_) {
      spellings_.emplace();
      for (const RowStamp& row : rows_) {
        const std::string_view name = std::string_view(row.path).substr(0, row.path.find('/'));
        if (!is_ascii(name)) {
          spellings_->emplace(composed(name), name);
        }
      }
    }
    return *spellings_;
  }

  const std::vector<RowStamp>& rows_;
  std::vector<bool> is_found_;
  std::optional<Spellings> spellings_;
};

// One task visits each folder. While tasks run, the index is read only through the cache.
class Walk {
 public:
  Walk(WorkingCopy& copy, FolderCache& cache, AlsoListed also)
      : index_(copy.index()),
        observer_(copy.observer()),
        cache_(cache),
        also_(also),
        above_root_(copy.index()),
        disks_([&copy] { return std::make_unique<Disk>(copy.disk()); }) {}

  std::vector<FileState> run(const PathSet& paths) {
    std::vector<std::pair<std::string, Ignores>> folders;
    for (const auto disk = disks_.borrow(); const std::string& root : paths.roots()) {
      const std::optional<DiskFile> file = disk->examine(root);
      if (file && file->is_folder()) {
        folders.emplace_back(root, above_root_.around(*disk, root));
        if (index_.find(root).needs_row()) {
          listed_.push_back({root});
        }
      } else {
        visit_named_file(*disk, root, file);
      }
    }
    for (const auto& [folder, around] : folders) {
      pool_.add_nested(std::bind_front(&Walk::visit_folder, this, folder, around, true));
    }
    pool_.wait();

    for (const std::string& folder : lost_folders_) {
      for (RowStamp& row : index_.stamps(PathSet({folder}))) {
        if (row.path != folder) {
          listed_.push_back({std::move(row.path)});
        }
      }
    }
    return std::move(listed_);
  }

  // After run(): what no ignore rule covers, and was passed over all the same. With why.
  [[nodiscard]] const std::map<std::string, std::string>& left_out() const { return left_out_; }

 private:
  // The path may also be absent, or have been a folder.
  void visit_named_file(Disk& disk, const std::string& path, const std::optional<DiskFile>& file) {
    std::optional<RowStamp> own_row;
    for (RowStamp& row : index_.stamps(PathSet({path}))) {
      if (file && row.path == path) {
        own_row = std::move(row);
      } else {
        listed_.push_back({std::move(row.path)});
      }
    }
    const RowStamp* row = own_row ? &*own_row : nullptr;
    if (file && !can_skip(*file, row)) {
      list_file(path, *file, row, above_root_.around(disk, path), true);
    }
  }

  void visit_folder(const std::string& folder, const Ignores& around, bool may_have_rows) {
    observer_.throw_if_cancelled();
    const auto disk = disks_.borrow();
    FolderRecord record = may_have_rows ? cache_.read(folder) : FolderRecord();
    const std::optional<Stamp> stored_stamp = record.listing.names_stamp;
    try {
      record.listing = disk->list_again(folder, std::move(record.listing));
    } catch (const Error& error) {
      // Tracked files that cannot be seen would pass for deleted.
      if (error.code() != Code::kForbidden || folder.empty() || !record.rows.empty()) {
        throw;
      }
      note_left_out(folder, "it cannot be read");
      return;
    }
    const bool may_have_rules = std::ranges::any_of(
        record.listing.files, [](const auto& file) { return file.first.starts_with('.'); });
    const Ignores ignores = around.inside(*disk, folder, may_have_rules);
    if (!also_.ignored && !folder.empty() && ignores.repository() == folder) {
      note_left_out(folder, record.rows.empty()
                                ? "it is another repository"
                                : "it is another repository; only its tracked files count");
    }
    compare(*disk, folder, record, ignores);

    const std::optional<Stamp>& stamp = record.listing.names_stamp;
    if (!record.rows.empty() && (!record.is_stored || (stamp && stamp != stored_stamp))) {
      cache_.offer(folder, record);
    }
  }

  // Lists what differs between a folder's files and its rows, and adds a task for each subfolder.
  void compare(Disk& disk, const std::string& folder, const FolderRecord& record,
               const Ignores& ignores) {
    FolderRows rows(record.rows);
    for (const auto& [name_on_disk, file] : record.listing.files) {
      if (is_reserved_name(name_on_disk)) {
        continue;
      }
      const std::string_view name = rows.tracked_spelling(disk, folder, name_on_disk);
      if (file.is_folder()) {
        const std::string path = join_path(folder, name);
        const bool has_rows = rows.take(std::string(name) + '/') != nullptr;
        if (has_rows || also_.ignored || !ignores.ignores(path, true)) {
          pool_.add_nested(std::bind_front(&Walk::visit_folder, this, path, ignores, has_rows));
        }
      } else if (const RowStamp* row = rows.take(name); !can_skip(file, row)) {
        list_file(join_path(folder, name), file, row, ignores, also_.ignored);
      }
    }
    for (const std::string_view name : rows.not_found()) {
      const std::lock_guard lock(mutex_);
      if (name.ends_with('/')) {
        lost_folders_.push_back(join_path(folder, name.substr(0, name.size() - 1)));
      } else {
        listed_.push_back({join_path(folder, name)});
      }
    }
  }

  // Whether the file's stamp shows that it is as the server has it, and such files are not wanted.
  [[nodiscard]] bool can_skip(const DiskFile& file, const RowStamp* row) const {
    const bool has_clean_mode = row != nullptr && row->present && row->clean_mode &&
                                (!file.knows_mode || row->clean_mode == file.mode);
    return has_clean_mode && !also_.unchanged && file.is_storable() && row->stamp == file.stamp;
  }

  void list_file(const std::string& path, const DiskFile& file, const RowStamp* row,
                 const Ignores& ignores, bool lists_ignored) {
    const bool is_present = row != nullptr && row->present;
    const bool is_ignored = !is_present && ignores.ignores(path, false);
    if (file.is_link() && !is_ignored && !ignores.ignores(path, true)) {
      note_left_out(path, "it is a link, which FLR neither follows nor stores on this system");
    }
    if (row != nullptr || (file.is_storable() && (!is_ignored || lists_ignored))) {
      const std::lock_guard lock(mutex_);
      listed_.push_back({.path = path, .disk = file, .ignored = is_ignored});
    }
  }

  void note_left_out(const std::string& path, const char* reason) {
    const std::lock_guard lock(mutex_);
    left_out_.emplace(path, reason);
  }

  Index& index_;
  Observer& observer_;
  FolderCache& cache_;
  const AlsoListed also_;
  const Ignores above_root_;
  Pool<Disk> disks_;
  std::mutex mutex_;  // Guards the three below.
  std::vector<FileState> listed_;
  std::vector<std::string> lost_folders_;  // They have rows below them, and are not on the disk.
  std::map<std::string, std::string> left_out_;
  TaskPool pool_{core_count()};
};

}  // namespace

std::vector<FileState> walk(WorkingCopy& copy, const PathSet& paths, AlsoListed also) {
  std::optional<sqlite::Transaction> snapshot;
  snapshot.emplace(copy.index().database(), sqlite::Transaction::Kind::kRead);
  FolderCache cache(copy);
  Walk walker(copy, cache, also);
  std::vector<FileState> files = walker.run(paths);
  snapshot.reset();

  cache.save(files);
  for (const auto& [path, reason] : walker.left_out()) {
    const bool is_folder = !copy.disk().examine(path).value_or(DiskFile()).is_link();
    copy.warn_once(fmt::format("{}{} is left out: {}", is_folder ? "the folder " : "",
                               copy.quoted(path), reason));
  }
  return files;
}

}  // namespace flr::client
