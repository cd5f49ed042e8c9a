#include "flr-client/workcopy/scan.h"

#include <algorithm>
#include <latch>
#include <set>

#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/ignores.h"
#include "lib/base/task_pool.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// Walks folders on all cores, while the index is being read. Each row is then filled in by the one
// task that has its folder.
class Walk {
 public:
  Walk(WorkingCopy& copy, IgnoredFiles ignored)
      : index_(copy.index()),
        ignored_(ignored),
        above_root_(copy.index()),
        disks_([&copy] { return std::make_unique<Disk>(copy.disk()); }) {}

  // Returns the rows, and the untracked files.
  std::pair<std::vector<FileState>, std::vector<FileState>> run(const PathSet& paths) {
    const auto disk = disks_.borrow();
    std::vector<std::tuple<std::string, DiskFile, Ignores>> named;
    for (const std::string& root : paths.roots()) {
      if (const std::optional<DiskFile> file = disk->examine(root)) {
        named.emplace_back(root, *file, above_root_.around(*disk, root));
      }
    }
    {
      // Whatever happens here, no task may be left waiting.
      const std::shared_ptr<void> release(nullptr, [this](void*) { has_rows_.count_down(); });
      for (const auto& [root, file, around] : named) {
        if (file.is_folder()) {
          pool_.add_nested(std::bind_front(&Walk::list_folder, this, root, around));
        }
      }
      read_rows(paths);
    }
    for (const auto& [root, file, around] : named) {
      if (!file.is_folder()) {
        visit_file(root, file, around, IgnoredFiles::kList, rows_);
      }
    }
    pool_.wait();
    for (const Listing& listing : early_) {
      visit_files(*disk, listing);
    }
    return {std::move(rows_), std::move(untracked_)};
  }

 private:
  struct Listing {
    std::string folder;
    Ignores ignores;
    std::vector<std::pair<std::string, DiskFile>> files;
  };

  void read_rows(const PathSet& paths) {
    rows_ = index_.rows(paths);
    for (const FileState& file : rows_) {
      for (std::string_view path = file.path; !is_ascii(path); path = parent_path(path)) {
        spellings_.emplace(composed(path), path);
      }
    }
  }

  void list_folder(const std::string& folder, const Ignores& around) {
    const auto disk = disks_.borrow();
    auto files = disk->list(folder);
    const bool may_have_rules =
        std::ranges::any_of(files, [](const auto& file) { return file.first.starts_with('.'); });
    Listing listing{folder, around.inside(*disk, folder, may_have_rules), std::move(files)};
    for (const auto& [name, file] : listing.files) {
      if (!file.is_folder() || is_reserved_name(name)) {
        continue;
      }
      const std::string path = tracked_spelling(*disk, join_path(folder, name), file);
      if (ignored_ == IgnoredFiles::kList || !listing.ignores.ignores(path, true) ||
          !rows_below(path).empty()) {
        pool_.add_nested(std::bind_front(&Walk::list_folder, this, path, listing.ignores));
      }
    }
    if (has_rows_.try_wait()) {
      visit_files(*disk, listing);
    } else {
      const std::lock_guard lock(mutex_);
      early_.push_back(std::move(listing));
    }
  }

  void visit_files(Disk& disk, const Listing& listing) {
    const std::span<FileState> rows = rows_below(listing.folder);
    for (const auto& [name, file] : listing.files) {
      if (!file.is_folder() && !is_reserved_name(name)) {
        std::string path = tracked_spelling(disk, join_path(listing.folder, name), file);
        const std::span<FileState> candidates = is_ascii(path) ? rows : rows_;
        visit_file(std::move(path), file, listing.ignores, ignored_, candidates);
      }
    }
  }

  void visit_file(std::string path, const DiskFile& file, const Ignores& ignores,
                  IgnoredFiles ignored, std::span<FileState> candidates) {
    const auto row = std::ranges::lower_bound(candidates, path, {}, &FileState::path);
    if (row != candidates.end() && row->path == path) {
      row->disk = file;
      row->ignored = !row->row.present && ignores.ignores(path, false);
      row->recall_content();
      return;
    }
    const bool is_ignored = ignores.ignores(path, false);
    if (file.is_storable() && (!is_ignored || ignored == IgnoredFiles::kList)) {
      const std::lock_guard lock(mutex_);
      untracked_.push_back({.path = std::move(path), .disk = file, .ignored = is_ignored});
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

  // '0' is the byte after '/'.
  std::span<FileState> rows_below(const std::string& folder) {
    has_rows_.wait();
    if (folder.empty()) {
      return rows_;
    }
    return {std::ranges::lower_bound(rows_, folder + '/', {}, &FileState::path),
            std::ranges::lower_bound(rows_, folder + '0', {}, &FileState::path)};
  }

  Index& index_;
  const IgnoredFiles ignored_;
  const Ignores above_root_;
  std::latch has_rows_{1};  // Until then, only the first thread uses the two below.
  std::vector<FileState> rows_;
  std::unordered_map<std::string, std::string_view> spellings_;  // Tracked paths, by their NFC.
  Lender<Disk> disks_;
  std::mutex mutex_;
  std::vector<Listing> early_;  // Listed before there were rows.
  std::vector<FileState> untracked_;
  TaskPool pool_{core_count()};
};

bool is_tracked(WorkingCopy& copy, const std::string& path) {
  const auto is_real = [](const FileState& file) {
    return file.row.base || file.row.present || file.row.conflict;
  };
  return path.empty() || std::ranges::any_of(copy.index().rows(PathSet({path})), is_real);
}

}  // namespace

std::vector<FileState> scan(WorkingCopy& copy, const PathSet& paths, IgnoredFiles ignored) {
  std::vector<FileState> files;
  std::vector<FileState> untracked;
  std::tie(files, untracked) = Walk(copy, ignored).run(paths);
  if (untracked.empty()) {
    return files;
  }

  std::set<std::string> beside;
  for (const FileState& file : copy.index().marked_rows()) {
    beside.insert(file.row.conflict.beside);
  }
  std::erase_if(untracked, [&](const FileState& file) { return beside.contains(file.path); });
  std::ranges::sort(untracked, {}, &FileState::path);
  if (files.empty()) {
    return untracked;
  }
  const auto first_untracked = files.insert(files.end(), std::move_iterator(untracked.begin()),
                                            std::move_iterator(untracked.end()));
  std::ranges::inplace_merge(files, first_untracked, {}, &FileState::path);
  return files;
}

void learn_contents(WorkingCopy& copy, std::vector<FileState>& files) {
  std::vector<FileState*> unknown;
  for (FileState& file : files) {
    if (file.row.present && file.has_file() && !file.content) {
      unknown.push_back(&file);
    }
  }
  if (unknown.empty()) {
    return;
  }
  hash_files(copy, unknown);
  try {
    sqlite::Transaction transaction(copy.index().database());
    for (FileState* file : unknown) {
      file->row = file->with_seen(file->row);
      copy.index().put(file->path, file->row);
    }
    transaction.commit();
  } catch (const Error& error) {
    // Remembering only saves time, so a full or read-only disk need not stop `flr status`.
    if (error.code() == Code::kCorrupt) {
      throw;
    }
  }
}

std::vector<FileState> changed_files(WorkingCopy& copy, const PathSet& paths) {
  std::vector<FileState> files = scan(copy, paths);
  learn_contents(copy, files);
  std::erase_if(files, [](const FileState& file) { return file.state().empty(); });
  return files;
}

FileState inspect(WorkingCopy& copy, const std::string& path) {
  FileState file{path, copy.index().find(path), copy.disk().examine(path)};
  file.recall_content();
  return file;
}

void require_known(WorkingCopy& copy, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (!copy.disk().examine(path) && !is_tracked(copy, path)) {
      throw Error(Code::kNotFound, "there is no " + quote(copy.shown(path)),
                  "it is neither on the disk nor tracked",
                  "check the name; it is taken as it is, never as a pattern");
    }
  }
}

void require_tracked(WorkingCopy& copy, const std::vector<std::string>& paths) {
  require_known(copy, paths);
  for (const std::string& path : paths) {
    if (!is_tracked(copy, path)) {
      throw Error(Code::kNotFound, quote(copy.shown(path)) + " is not tracked", "",
                  "nothing was changed; to track it, run: flr add " + copy.pasteable(path));
    }
  }
}

}  // namespace flr::client
