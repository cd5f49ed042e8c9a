#include "flr-server/store/lock_rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/store/branch_view.h"
#include "flr-server/store/last_change.h"
#include "flr-server/store/path_history.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Someone whose lock was broken hears of it in the refusal, whichever it is.
std::string broken_remark(Store& store, const std::string& user, const std::string& path) {
  const std::optional<std::string> breaker = store.locks.breaker(user, path);
  return breaker ? printable(*breaker) + " broke your lock on it" : "";
}

// The error for a lock that is in the way. `reason` is for when it is another user's.
Error refusal(const Lock& lock, const Holder& holder, const std::string& cause, Reason reason) {
  if (lock.user != holder.user) {
    return {Code::kLocked, describe_lock(lock), cause, Details{reason, {lock.path}}};
  }
  return locked_elsewhere(lock, Reason::kLockInOtherCopy);
}

// Whether merging this version into `branch` leaves the lock's holder with the newest.
bool holder_has_had(Store& store, const Lock& lock, const api::Commit& request,
                    const std::string& path) {
  const auto holder_head = store.refs.find(lock.branch, RefKind::kBranch);
  const std::uint64_t made = find_last_change(store, request.merged, path);
  return lock.branch != request.branch && holder_head &&
         store.history.ancestry(*holder_head).contains(made);
}

// A merge that keeps its own version takes back the holder's change, as an edit would.
void check_no_locked_change_is_dropped(const api::Commit& request, const MergeSource& source,
                                       BranchView& view, const Holder& holder) {
  for (const std::string& path : source.dropped(request.changes)) {
    const std::optional<Lock> other = view.foreign_lock(path, holder);
    if (other && other->branch != request.branch) {
      throw refusal(*other, holder, "this merge leaves out their change to it",
                    Reason::kMergeDropsLockedChange);
    }
  }
}

void move_locks_with_renames(Store& store, const api::Commit& request, const Holder& holder) {
  for (const Change& change : request.changes) {
    std::optional<Lock> lock = change.from.empty() ? std::nullopt : store.locks.find(change.from);
    if (lock && lock->is_held_by(holder) && lock->branch == request.branch) {
      store.locks.remove(change.from);
      lock->path = change.path;
      store.locks.put(*lock);
    }
  }
}

// Locking again keeps the age, and the reason and the working copy unless there are new ones.
void put_lock(Store& store, const api::Lock& request, const std::string& path,
              const std::string& user) {
  Lock lock =
      store.locks.find(path).value_or(Lock{{.path = path, .user = user, .created = now_seconds()}});
  lock.branch = request.branch;
  lock.reason = request.reason.empty() ? lock.reason : request.reason;
  lock.forced = request.force;
  if (!request.copy.empty()) {
    lock.copy = request.copy;
    lock.place = request.place;
  }
  store.locks.put(lock);
  store.events.add({.kind = api::EventKind::kLock,
                    .user = user,
                    .branch = lock.branch,
                    .path = path,
                    .text = lock.reason});
}

}  // namespace

void take_locks(Store& store, const api::Lock& request, const std::string& user) {
  BranchView view(store, request.branch, request.merged);
  const std::uint64_t head = store.refs.head(request.branch);
  const Holder holder{user, request.take ? "" : request.copy};
  for (const auto& [path, base, edited] : request.files) {
    if (const auto other = view.foreign_lock(path, holder)) {
      throw refusal(*other, holder, "", Reason::kLockingLockedFile);
    }
    if (!request.force) {
      if (store.objects.lookup_file(store.history.tree(head), path) != base) {
        throw Error(Code::kOutOfDate,
                    fmt::format("your copy of {} is out of date: {} changed it on {}", quote(path),
                                last_change(store, head, path), quote(request.branch)),
                    "", {Reason::kLockingOldVersion, {path}});
      }
      view.look_for_newer_versions(path, {edited});
    }
    // The file may be locked elsewhere under the name that it has on another branch.
    if (const auto renamed = view.foreign_lock(path, {user, request.copy});
        renamed && renamed->path != path) {
      store.locks.remove(renamed->path);
    }
    put_lock(store, request, path, user);
  }
  view.require_no_newer_versions();
}

std::vector<std::string> pass_locks(Store& store, const api::Commit& request,
                                    const MergeSource& source, const std::string& user) {
  // The rules from before this commit count, so that it cannot lift them for itself.
  const Attributes attributes = settings_at(store, store.refs.head(request.branch)).attributes;
  const Holder holder{user, request.copy};
  BranchView view(store, request.branch, request.merged);
  check_no_locked_change_is_dropped(request, source, view, holder);
  std::map<std::string_view, std::optional<Entry>> picked;
  for (const auto& [path, entry] : request.picks) {
    picked[path] = entry;
  }

  std::vector<std::string> released;
  for (const Change& change : request.changes) {
    const std::string& path = change.path;
    const bool is_carried = source.carries(change);
    const std::optional<Lock> other = view.foreign_lock(path, holder);
    if (other && !(is_carried && holder_has_had(store, *other, request, path))) {
      throw refusal(*other, holder, broken_remark(store, user, path),
                    Reason::kCommittingLockedFile);
    }
    if (is_carried) {
      continue;
    }
    std::optional<Lock> own = store.locks.find(path);
    if (!own && change.before && attributes.has(path, Attribute::kLock)) {
      throw Error(Code::kLocked, quote(path) + " needs a lock, and you hold none",
                  broken_remark(store, user, path), {Reason::kNeedsLock, {path}});
    }
    if (own && !own->forced) {
      view.look_for_newer_versions(path, {change.after, picked[path]});
    }
    if (own && request.keep_locks) {
      own->branch = request.branch;
      store.locks.put(*own);
    } else if (own) {
      store.locks.remove(path);
      released.push_back(path);
    }
  }
  view.require_no_newer_versions();
  move_locks_with_renames(store, request, holder);
  return released;
}

}  // namespace flr::server
