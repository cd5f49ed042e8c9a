#include "flr-client/operations/unlock.h"

#include <fmt/core.h>

#include "flr-client/workcopy/identity.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/call.h"
#include "lib/base/pages.h"
#include "lib/base/reason.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::client::operations {
namespace {

// A folder stands for one's own locks in it, or with `force` for everyone's.
std::vector<std::string> locks_named(WorkingCopy& copy, const std::vector<std::string>& paths,
                                     bool force, UnlockResult& result) {
  const KnownLocks known = refresh_locks(copy);
  std::vector<std::string> locked;
  for (const std::string& path : paths) {
    const std::size_t count = locked.size();
    bool is_any_elsewhere = false;
    for (auto lock = known.by_path.lower_bound(path);
         lock != known.by_path.end() && lock->first.starts_with(path); ++lock) {
      const std::string& name = lock->first;
      if (name == path || (is_within(name, path) && (force || known.is_mine(name)))) {
        locked.push_back(name);
      } else if (is_within(name, path) && known.is_mine_elsewhere(name)) {
        is_any_elsewhere = true;
        copy.warn(fmt::format("your lock on {} stays, since it is in {}", copy.quoted(name),
                              printable(lock->second.place)),
                  {Reason::kLockStaysElsewhere, {name}});
      }
    }
    for (const FileState& file : copy.index().rows(PathSet({path}))) {
      if (known.is_mine(file.row.moved_from)) {
        locked.push_back(file.row.moved_from);
      }
    }
    if (locked.size() == count) {
      require_known(copy, {path});
      result.not_held.push_back({path, is_any_elsewhere});
    }
  }
  return locked;
}

void warn_of_unprotected_edits(WorkingCopy& copy, const std::vector<std::string>& paths) {
  std::vector<FileState> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    files.push_back(inspect(copy, path));
  }
  learn_contents(copy, files);
  for (const FileState& file : files) {
    if (file.status() == FileStatus::kModified) {
      copy.warn(copy.quoted(file.path) + " has uncommitted changes, which may now conflict");
    }
  }
}

}  // namespace

UnlockResult unlock(const Context& context, const UnlockRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  UnlockResult result;
  const auto paths = locks_named(copy, copy.checked_paths(request.paths), request.force, result);
  for (const auto page : pages_of(paths, api::kPageItems)) {
    const api::Unlock call{
        {page.begin(), page.end()}, request.force, request.reason, Identity::of(copy.root()).id};
    for (const api::LockInfo& lock : copy.server().call(call).released) {
      check_path(lock.path);
      if (lock.user == copy.handshake().user) {
        result.released.push_back(lock.path);
      } else {
        result.broken.push_back(lock);
      }
    }
  }
  refresh_locks(copy);
  warn_of_unprotected_edits(copy, result.released);
  return result;
}

}  // namespace flr::client::operations
