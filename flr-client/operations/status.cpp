#include "flr-client/operations/status.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "flr-client/workcopy/bisection.h"
#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/comment_review.h"
#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/name_claims.h"
#include "flr-client/workcopy/originals_refill.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/view.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/path.h"

namespace flr::client::operations {
namespace {

// A rename is one change, under its new name. A new file that has taken the old name is untracked.
void hide_rename_sources(std::vector<FileState>& files) {
  std::set<std::string> sources;
  for (const FileState& file : files) {
    if (file.status() == FileStatus::kRenamed) {
      sources.insert(file.row.moved_from);
    }
  }
  std::erase_if(files, [&](const FileState& file) {
    return file.status() == FileStatus::kDeleted && sources.contains(file.path) &&
           (!file.has_file() || file.ignored);
  });
  for (FileState& file : files) {
    if (file.status() == FileStatus::kDeleted && sources.contains(file.path)) {
      file.row = {};
    }
  }
}

std::vector<LeftOutFile> left_out_files(WorkingCopy& copy, const std::vector<FileState>& marked,
                                        const PathSet& paths) {
  std::vector<LeftOutFile> found;
  for (const FileState& file : marked) {
    if (file.row.is_left_out() && paths.contains(file.path) && !copy.disk().examine(file.path)) {
      const bool is_for_name = file.row.left_out == LeftOut::kName;
      found.push_back(
          {file.path, file.row.left_out, is_for_name ? why_name_is_left_out(copy, file.path) : ""});
    }
  }
  return found;
}

// Some editors let nobody else read a file that they have open. If its stamp has changed, it counts
// as modified.
std::vector<FileState> changed_or_unreadable_files(WorkingCopy& copy, const PathSet& paths) {
  std::vector<FileState> files = scan(copy, paths);
  learn_contents(copy, files, IfUnreadable::kWarn);
  std::erase_if(files, [](const FileState& file) { return file.status() == FileStatus::kClean; });
  return files;
}

// What the review of comments can read.
Changes readable_changes(WorkingCopy& copy, std::vector<FileState> files) {
  std::erase_if(files, [](const FileState& file) {
    return file.row.present && file.has_file() && !file.content;
  });
  return changes_of(copy, files, UntrackedFiles::kCountAsAdded);
}

// An undo may have brought back another revision's version. Even unedited, that is not this one's.
void add_outdated(WorkingCopy& copy, std::vector<FileState> outdated, const PathSet& paths,
                  std::vector<FileState>& files) {
  const Position at = copy.position();

  std::erase_if(outdated, [&](const FileState& file) {
    const std::uint64_t from = file.row.base_revision;
    const bool is_own_commit = at.committed != 0 && from > at.revision &&
                               (from == at.committed || copy.index().lineage.contains(from));
    return !file.row.ahead || is_own_commit || !paths.contains(file.path) ||
           std::ranges::binary_search(files, file.path, {}, &FileState::path);
  });
  for (FileState& file : outdated) {
    file.is_outdated = true;
    files.push_back(std::move(file));
  }
  std::ranges::sort(files, {}, &FileState::path);
}

// It waits only a moment for the server. Returns nullopt if there was no answer.
std::optional<KnownLocks> try_to_refresh_locks(WorkingCopy& copy) {
  copy.set_timeout(std::chrono::seconds(1));
  try {
    return refresh_locks(copy);
  } catch (const Error& error) {
    if (error.code() != Code::kUnavailable) {
      copy.warn("cannot ask the server about locks: " + error.summary());
    }
    return std::nullopt;
  }
}

std::vector<ListedLock> locks_in(const KnownLocks& known, const PathSet& paths, const View& view) {
  std::vector<ListedLock> locks;
  for (const auto& [path, lock] : known.by_path) {
    if (paths.contains(path) && (view.contains(path) || known.is_mine(path))) {
      locks.push_back({lock, known.is_mine_elsewhere(path), known.is_mine(path)});
    }
  }
  return locks;
}

ChangedFile describe_change(const FileState& file, const Position& position,
                            const KnownLocks& known) {
  ChangedFile changed{file.path, file.status(), file.row.moved_from, *file.row.conflict,
                      file.row.ahead};
  changed.has_file = file.has_file() && !file.ignored;
  const std::string& path = file.row.moved_from.empty() ? file.path : file.row.moved_from;
  if (const auto lock = known.by_path.find(path);
      lock != known.by_path.end() && !known.is_mine(path)) {
    changed.foreign_lock = {lock->second, known.is_mine_elsewhere(path)};
    return changed;
  }
  // A new file needs no lock, and neither does a change that a merge only carries over.
  const bool is_committed = file.row.base || !file.row.moved_from.empty();
  const bool is_own_change = !file.is_outdated && (position.merging == 0 || file.row.conflict);
  changed.needs_lock = is_committed && is_own_change && known.lacks_lock(path);
  return changed;
}

}  // namespace

StatusResult status(const Context& context, const StatusRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::vector<std::string> named = copy.checked_paths(request.paths);
  require_known(copy, named);
  const PathSet paths(named);

  // What differs on the disk, and what only the index knows.
  std::vector<FileState> files = changed_or_unreadable_files(copy, paths);
  Changes changes = readable_changes(copy, files);
  std::vector<FileState> marked = copy.index().marked_rows();
  StatusResult result{.position = copy.position(), .left_out = left_out_files(copy, marked, paths)};
  add_outdated(copy, std::move(marked), paths, files);
  hide_rename_sources(files);
  result.folders = changed_folders(copy, paths);
  result.is_bisecting = Bisection::is_under_way(copy);

  // What the locks mean for those.
  std::optional<KnownLocks> fresh = try_to_refresh_locks(copy);
  result.are_locks_fresh = fresh.has_value();
  const KnownLocks known = fresh ? std::move(*fresh) : KnownLocks::load(copy.index());
  result.locks = locks_in(known, paths, result.position.view);
  result.files.reserve(files.size());
  for (const FileState& file : files) {
    result.files.push_back(describe_change(file, result.position, known));
  }

  result.remarks = review_if_quick(copy, std::move(changes));
  refill_originals(copy);
  return result;
}

}  // namespace flr::client::operations
