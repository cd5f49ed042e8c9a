#include "flr-client/workcopy/changes.h"

#include <map>

#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/view.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/comments/language.h"
#include "lib/content/path.h"
#include "lib/remote/change_list.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

// A missing file shows as deleted: that is how the disk looks.
std::optional<Entry> as_on_disk(const FileState& file, UntrackedFiles untracked) {
  const bool is_taken = file.row.present || (untracked == UntrackedFiles::kCountAsAdded &&
                                             file.status() == FileStatus::kUntracked);
  if (!is_taken || !file.has_file()) {
    return is_taken && file.row.left_out ? file.row.base : std::nullopt;
  }
  return file.content.value_or(Entry{.mode = file.disk->mode, .size = file.disk->stamp.size});
}

std::vector<Change> changes_since(WorkingCopy& copy, std::uint64_t revision, const PathSet& paths,
                                  UntrackedFiles untracked) {
  const View view = copy.position().view;
  std::map<std::string, Change> by_path;
  for (const Change& file :
       remote::compare_all(copy.server().session(), 0, revision, paths.roots())) {
    if (view.contains(file.path)) {
      by_path[file.path] = {.path = file.path, .before = file.after};
    }
  }
  std::vector<FileState> files = scan(copy, paths, {.unchanged = true});
  learn_contents(copy, files);
  for (const FileState& file : files) {
    Change& change = by_path[file.path];
    change = {file.path, change.before, as_on_disk(file, untracked), file.row.moved_from};
  }

  // Renames that were committed since then.
  for (const Change& committed : remote::compare_all(copy.server().session(), revision,
                                                     copy.position().shown(), paths.roots())) {
    if (const auto found = by_path.find(committed.path);
        found != by_path.end() && !committed.from.empty()) {
      found->second.from = committed.from;
    }
  }
  std::vector<Change> changes;
  for (auto& [path, change] : by_path) {
    if (change.before != change.after) {
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

// A path that neither revision has is a typing error, not an empty diff.
void require_in_either(WorkingCopy& copy, const std::string& path, std::uint64_t first,
                       std::uint64_t second) {
  try {
    remote::require_path(copy.server().session(), first, path);
  } catch (const Error&) {
    remote::require_path(copy.server().session(), second, path);
  }
}

Changes changes_in_range(WorkingCopy& copy, const std::string& range,
                         const std::vector<std::string>& paths, UntrackedFiles untracked) {
  const auto ends = split(range, ':');
  if (ends.empty() || ends.size() > 2 || ends.front().empty() || ends.back().empty()) {
    throw Error(Code::kUsage, quote(range) + " is neither a revision nor a range", "",
                {Reason::kBadRange});
  }
  const auto number_of = [&](std::string_view rev) {
    return copy.server().call(api::Resolve{std::string(rev)}).revision.number;
  };
  const std::uint64_t from = number_of(ends.front());
  const std::uint64_t to = ends.size() == 2 ? number_of(ends.back()) : copy.position().shown();
  for (const std::string& path : paths) {
    if (!copy.disk().examine(path)) {
      require_in_either(copy, path, from, to);
    }
  }
  if (ends.size() == 2) {
    return {remote::list_changes(copy.server().session(), {from, to, paths}).changes, from, false};
  }
  return {fold_renames(changes_since(copy, from, PathSet(paths), untracked)), from};
}

}  // namespace

Changes changes_of(WorkingCopy& copy, std::span<const FileState> files, UntrackedFiles untracked) {
  Changes changes{.from = copy.position().shown()};
  for (const FileState& file : files) {
    if (const auto now = as_on_disk(file, untracked); now != file.row.base) {
      changes.list.push_back({file.path, file.row.base, now, file.row.moved_from});
    }
  }
  changes.list = fold_renames(std::move(changes.list));
  return changes;
}

Changes find_changes(WorkingCopy& copy, const std::optional<std::string>& range,
                     const std::vector<std::string>& paths, UntrackedFiles untracked) {
  if (range) {
    return changes_in_range(copy, *range, paths, untracked);
  }
  require_known(copy, paths);
  return changes_of(copy, changed_files(copy, PathSet(paths)), untracked);
}

Changes changes_in(const Server& server, const api::Revision& revision) {
  const remote::ChangeQuery query{revision.first_parent(), revision.number};
  return {remote::list_changes(server.session(), query).changes, query.from, false};
}

ChangeReader::ChangeReader(WorkingCopy& copy, const Changes& changes)
    : copy_(copy), is_on_disk_(changes.is_on_disk) {
  for (const Change& change : changes.list) {
    for (const auto& side : {change.after, change.before}) {
      if (side && !is_on_disk_ && needs_content(change)) {
        contents_.expect(*side);
      }
    }
  }
}

std::string ChangeReader::read(const Change& change, const Entry& entry, bool is_after) {
  const auto file = is_after && is_on_disk_ ? copy_.disk().examine(change.path) : std::nullopt;
  return file && file->is_storable() ? copy_.disk().read(change.path, entry.mode)
                                     : contents_.read(entry);
}

void for_each_diff(WorkingCopy& copy, Changes changes, comments::Part part,
                   const std::function<void(const FileDiff&)>& take) {
  std::erase_if(changes.list, [&](const Change& change) {
    return part == comments::Part::kComments && !comments::could_be_source(change.path);
  });
  ChangeReader reader(copy, changes);
  for (const Change& change : changes.list) {
    // `patch` cannot turn a file into a symlink, or back, in one step.
    std::vector<Change> steps = {change};
    if (change.before && change.after &&
        change.before->is_regular() != change.after->is_regular()) {
      steps = {{change.old_path(), change.before}, {change.path, {}, change.after}};
    }
    for (const Change& step : steps) {
      const auto read = [&](const Entry& entry, bool is_after) {
        return reader.read(step, entry, is_after);
      };
      if (const std::optional<FileDiff> diff = comments::diff_part(step, part, read)) {
        take(*diff);
      }
    }
  }
}

}  // namespace flr::client
