#include "flr-client/operations/listing.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::client::operations {
namespace {

// `items` are in byte order of their paths.
template <typename Item>
std::span<const Item> items_below(const std::vector<Item>& items, const std::string& folder) {
  const auto start_of = [&](const std::string& path) {
    return std::ranges::lower_bound(items, path, {}, &Item::path);
  };
  // '0' is the byte after '/'.
  return folder.empty() ? std::span(items)
                        : std::span(start_of(folder + '/'), start_of(folder + '0'));
}

// A folder's path gets a final '/'.
std::vector<std::string> children_of(WorkingCopy& copy, const Overview& overview,
                                     const std::string& folder) {
  std::vector<std::string> paths = copy.index().children(folder);
  const auto add_child_above = [&](const std::string& path) {
    const std::size_t slash = path.find('/', folder.size() + 1);
    paths.push_back(path.substr(0, slash == std::string::npos ? slash : slash + 1));
  };
  for (const ChangedFile& file : items_below(overview.status.files, folder)) {
    add_child_above(file.path);
  }
  for (const auto& [path, row] : copy.index().folders.all()) {
    if (row.present && path != folder && is_within(path, folder)) {
      add_child_above(path + '/');
    }
  }
  return paths;
}

std::vector<std::string> filtered_files(WorkingCopy& copy, const Overview& overview,
                                        const FileQuery& query) {
  std::vector<std::string> paths;
  const FileFilter filter = query.filter;
  if (filter == FileFilter::kAll) {
    for (RowStamp& row : copy.index().stamps(PathSet({query.folder}))) {
      paths.push_back(std::move(row.path));
    }
  }
  if (filter == FileFilter::kAll || filter == FileFilter::kChanged) {
    for (const ChangedFile& file : items_below(overview.status.files, query.folder)) {
      paths.push_back(file.path);
    }
  } else if (filter == FileFilter::kNewer) {
    for (const Change& change : items_below(overview.newer, query.folder)) {
      paths.push_back(change.path);
    }
  } else {
    for (const ListedLock& lock : items_below(overview.status.locks, query.folder)) {
      if (filter == FileFilter::kLocked || lock.is_held_here || lock.is_mine_elsewhere) {
        paths.push_back(lock.path);
      }
    }
  }
  return paths;
}

std::string without_case(std::string_view text) {
  return is_ascii(text) ? ascii_lower(text) : folded(text);
}

void keep_matches(std::vector<std::string>& paths, const std::string& search) {
  const std::string text = without_case(search);
  const std::vector<std::string_view> words = split(text, ' ');
  std::erase_if(paths, [&](const std::string& path) {
    const std::string key = without_case(path);
    return std::ranges::any_of(
        words, [&](std::string_view word) { return key.find(word) == std::string::npos; });
  });
}

// Folders first, and then by name as people read it. Each path stays once.
void sort_for_people(std::vector<std::string>& paths) {
  std::vector<std::tuple<bool, std::string, std::string>> keyed;
  keyed.reserve(paths.size());
  for (std::string& path : paths) {
    std::string key = ascii_lower(path);
    const bool is_file = !path.ends_with('/');
    keyed.emplace_back(is_file, std::move(key), std::move(path));
  }
  std::ranges::sort(keyed);
  paths.clear();
  for (auto& [is_file, key, path] : keyed) {
    if (paths.empty() || paths.back() != path) {
      paths.push_back(std::move(path));
    }
  }
}

ListedFile describe_file(WorkingCopy& copy, const Overview& overview, const KnownLocks& known,
                         const std::string& path) {
  return {.path = path,
          .disk = copy.disk().examine(path),
          .change = overview.change_of(path),
          .lock = overview.lock_of(path),
          .newer = overview.newer_of(path),
          .must_be_locked = known.lacks_lock(path) && copy.index().find(path).base};
}

ListedFile describe_folder(const Overview& overview, const std::string& path) {
  return {.path = path,
          .is_folder = true,
          .changes_below = items_below(overview.status.files, path).size(),
          .locks_below = items_below(overview.status.locks, path).size(),
          .newer_below = items_below(overview.newer, path).size()};
}

}  // namespace

FileList list_files(const Context& context, const Overview& overview, const FileQuery& query) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const bool lists_one_folder = query.filter == FileFilter::kAll && trim(query.search).empty();
  FileList list{.all = lists_one_folder
                           ? children_of(copy, overview, copy.checked_path(query.folder))
                           : filtered_files(copy, overview, query)};
  keep_matches(list.all, query.search);
  std::erase_if(list.all,
                [&](const auto& path) { return query.only_folders && !path.ends_with('/'); });
  // A rename is listed under its new name alone.
  std::vector<std::string> old_names;
  for (const ChangedFile& file : overview.status.files) {
    if (file.status == FileStatus::kRenamed && overview.change_of(file.moved_from) == nullptr) {
      old_names.push_back(file.moved_from);
    }
  }
  std::ranges::sort(old_names);
  std::erase_if(list.all,
                [&](const auto& path) { return std::ranges::binary_search(old_names, path); });
  sort_for_people(list.all);

  const KnownLocks known = KnownLocks::load(copy.index());
  for (std::size_t i = 0; i < list.all.size(); ++i) {
    std::string& path = list.all[i];
    const bool is_folder = path.ends_with('/');
    if (is_folder) {
      path.pop_back();
    }
    if (i >= query.offset && list.files.size() < query.limit) {
      list.files.push_back(is_folder ? describe_folder(overview, path)
                                     : describe_file(copy, overview, known, path));
    }
  }
  return list;
}

bool has_tracked_files(const Context& context, const std::string& folder) {
  return !WorkingCopy(context, WorkingCopy::Use::kRead).index().children(folder).empty();
}

}  // namespace flr::client::operations
