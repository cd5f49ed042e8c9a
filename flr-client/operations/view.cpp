#include "flr-client/operations/view.h"

#include <fmt/core.h>

#include <map>

#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/path.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

// A mistyped name would take files off the disk. A folder that is only there is about to be added.
void require_folder(WorkingCopy& copy, const std::string& path) {
  if (!copy.disk().examine(path)) {
    remote::require_path(copy.server().session(), copy.position().revision, path);
  }
}

// These may lie outside the view, where only the server knows their letter case.
std::vector<std::string> checked_folders(WorkingCopy& copy, const std::vector<std::string>& typed) {
  std::vector<std::string> paths = copy.checked_paths(typed);
  for (std::string& path : paths) {
    path = remote::spelling_at(copy.server().session(), copy.position().revision, path);
  }
  return paths;
}

View wanted_view(WorkingCopy& copy, const ViewRequest& request) {
  const std::vector<std::string> only = checked_folders(copy, request.only);
  for (const std::string& path : only) {
    require_folder(copy, path);
  }

  // In byte order, so that a folder never overrides what is said about one inside it.
  std::map<std::string, bool> changes;
  for (const std::string& path : copy.checked_paths(request.remove)) {
    require_folder(copy, path);
    changes[path] = false;
  }
  for (const std::string& path : checked_folders(copy, request.add)) {
    if (remote::files_at(copy.server().session(), copy.position().revision, {path}).empty()) {
      copy.warn(fmt::format("nothing is committed at {} yet", copy.quoted(path)));
    }
    changes[path] = true;
  }
  View view = request.all || !only.empty() ? View::only(only) : copy.position().view;
  for (const auto& [path, is_in] : changes) {
    view.set(path, is_in);
  }
  return view;
}

Error would_leave_view(WorkingCopy& copy, const std::string& path) {
  return {Code::kConflict, "cannot narrow the view",
          copy.quoted(path) + " has uncommitted changes, and would leave it",
          "nothing was changed; commit, shelve or revert them first"};
}

void plan_folders_of_view(WorkingCopy& copy, Plan& plan, const View& view) {
  KeptFolders& rows = plan.folders().rows;
  std::erase_if(rows, [&](const auto& row) {
    if (!view.contains(row.first) && row.second.present != row.second.base) {
      throw would_leave_view(copy, row.first);
    }
    return !view.contains(row.first);
  });
  const Position position = copy.position();
  for (const std::string& path : folders_in_view(copy.server(), position.revision, view)) {
    if (!position.view.contains(path)) {
      rows[path] = {true, true};
    }
  }
}

// Returns the count of files that leave.
std::size_t plan_narrowing(WorkingCopy& copy, Plan& plan, const View& view) {
  std::vector<FileState> files = copy.index().rows(PathSet());
  std::erase_if(files, [&](const FileState& file) { return view.contains(file.path); });
  plan.read_files(files);
  for (const FileState& tracked : files) {
    const FileState& file = plan.before(tracked.path);
    if (file.row.conflict || file.working() != file.row.base) {
      throw would_leave_view(copy, file.path);
    }
    if (file.row.present) {
      plan.set_file(file.path, std::nullopt);
    }
    plan.set_row(file.path, {});
  }
  return files.size();
}

// Returns the count of files that come.
std::size_t plan_widening(WorkingCopy& copy, Plan& plan, const View& view) {
  const Position position = copy.position();
  std::size_t count = 0;
  for (const auto& [path, entry] : files_in_view(copy.server(), position.revision, view)) {
    if (!position.view.contains(path)) {
      plan.set_file(path, entry);
      plan.set_row(path, Tracked::clean(entry));
      ++count;
    }
  }
  return count;
}

}  // namespace

View current_view(const Context& context) {
  return WorkingCopy(context, WorkingCopy::Use::kRead).position().view;
}

ViewResult change_view(const Context& context, const ViewRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_merge(copy, "change the view");
  follow_sight(copy);
  Position position = copy.position();
  position.view = request.exact ? *request.exact : wanted_view(copy, request);
  Plan plan(copy);
  const std::size_t removed = plan_narrowing(copy, plan, position.view);
  const std::size_t fetched = plan_widening(copy, plan, position.view);
  plan_folders_of_view(copy, plan, position.view);
  plan.apply(position);
  copy.trim_originals();
  refresh_locks_and_rules(copy);
  return {position.view, fetched, removed};
}

}  // namespace flr::client::operations
