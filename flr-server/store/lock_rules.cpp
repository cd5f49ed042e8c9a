#include "flr-server/store/lock_rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/store/foreign_locks.h"
#include "flr-server/store/last_change.h"
#include "flr-server/store/newer_versions.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// If somebody broke the user's lock on this path, says so, as the cause of an error. Otherwise
// empty.
std::string broken_lock_remark(Store& store, const std::string& user, const std::string& path) {
  const std::optional<std::string> breaker = store.locks.breaker(user, path);
  return breaker ? printable(*breaker) + " broke your lock on it" : "";
}

// The error for a lock that is in the way. `reason` applies if the lock is another user's.
Error refusal(const Lock& lock, const LockHolder& holder, const std::string& cause, Reason reason) {
  if (lock.user != holder.user) {
    return {Code::kLocked, describe_lock(lock), cause, Details{reason, {lock.path}}};
  }
  return locked_elsewhere(lock, Reason::kLockInOtherCopy);
}

// Rule 4: whether the lock is on another branch, which already has the version that is being
// merged.
bool holder_has_had(Store& store, const Lock& lock, const api::Commit& request,
                    const std::string& path) {
  const auto holder_head = store.refs.find(lock.branch, RefKind::kBranch);
  const std::uint64_t made = find_last_change(store, request.merged, path);
  return lock.branch != request.branch && holder_head &&
         store.history.ancestry(*holder_head).contains(made);
}

// A merge that keeps its own version undoes the holder's change, just as an edit would.
void check_no_locked_change_is_dropped(const api::Commit& request, const MergeSource& source,
                                       ForeignLocks& foreign_locks, const LockHolder& holder) {
  for (const std::string& path : source.dropped(request.changes)) {
    const std::optional<Lock> other = foreign_locks.find(path, holder);
    if (other && other->branch != request.branch) {
      throw refusal(*other, holder, "this merge leaves out their change to it",
                    Reason::kMergeDropsLockedChange);
    }
  }
}

void move_locks_with_renames(Store& store, const api::Commit& request, const LockHolder& holder) {
  for (const Change& change : request.changes) {
    std::optional<Lock> lock = change.from.empty() ? std::nullopt : store.locks.find(change.from);
    if (lock && lock->is_held_by(holder) && lock->branch == request.branch) {
      store.locks.remove(change.from);
      lock->path = change.path;
      store.locks.put(*lock);
    }
  }
}

// Locking a file again keeps the lock's age. It also keeps its reason and its working copy, unless
// the request gives new ones.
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

void check_may_release(const Lock& lock, const api::Unlock& request, const std::string& user,
                       api::Role role) {
  if (!request.holder.empty() && (lock.user != request.holder || lock.created != request.created)) {
    throw Error(Code::kConflict, "the lock that you saw has ended", "now " + describe_lock(lock),
                "decide anew whether to release that one");
  }
  if (lock.user == user) {
    if (!request.force && !lock.is_held_by({user, request.copy})) {
      throw locked_elsewhere(lock, Reason::kUnlockingInOtherCopy);
    }
  } else if (!request.force || role != api::Role::kAdmin) {
    throw Error(request.force ? Code::kForbidden : Code::kLocked, describe_lock(lock), "",
                {Reason::kUnlockingOthersLock, {lock.path}});
  }
}

}  // namespace

void take_locks(Store& store, const api::Lock& request, const std::string& user) {
  const std::uint64_t head = store.refs.head(request.branch);
  ForeignLocks foreign_locks(store, head);
  NewerVersionCheck newer_versions(store, request.branch, request.merged);
  const LockHolder holder{user, request.take ? "" : request.copy};
  for (const auto& [path, base, edited] : request.files) {
    if (const auto other = foreign_locks.find(path, holder)) {
      throw refusal(*other, holder, "", Reason::kLockingLockedFile);
    }
    if (!request.force) {
      if (store.objects.lookup_file(store.history.tree(head), path) != base) {
        throw Error(Code::kOutOfDate,
                    fmt::format("your copy of {} is out of date: {} changed it on {}", quote(path),
                                describe_last_change(store, head, path), quote(request.branch)),
                    "", {Reason::kLockingOldVersion, {path}});
      }
      newer_versions.add_file(path, {edited});
    }
    // The file may be locked elsewhere under the name that it has on another branch.
    if (const auto renamed = foreign_locks.find(path, {user, request.copy});
        renamed && renamed->path != path) {
      store.locks.remove(renamed->path);
    }
    put_lock(store, request, path, user);
  }
  newer_versions.throw_if_any_found();
}

std::vector<std::string> apply_commit_to_locks(Store& store, const api::Commit& request,
                                               const MergeSource& source, const std::string& user) {
  // The rules from before this commit count, so that it cannot lift them for itself.
  const std::uint64_t head = store.refs.head(request.branch);
  const Attributes attributes = settings_at(store, head).attributes;
  const LockHolder holder{user, request.copy};
  ForeignLocks foreign_locks(store, head);
  NewerVersionCheck newer_versions(store, request.branch, request.merged);
  check_no_locked_change_is_dropped(request, source, foreign_locks, holder);
  std::map<std::string_view, std::optional<Entry>> picked;
  for (const auto& [path, entry] : request.picks) {
    picked[path] = entry;
  }

  std::vector<std::string> released;
  for (const Change& change : request.changes) {
    const std::string& path = change.path;
    const bool is_carried = source.carries(change);
    const std::optional<Lock> other = foreign_locks.find(path, holder);
    if (other && !(is_carried && holder_has_had(store, *other, request, path))) {
      throw refusal(*other, holder, broken_lock_remark(store, user, path),
                    Reason::kCommittingLockedFile);
    }
    if (is_carried) {
      continue;
    }
    std::optional<Lock> own = store.locks.find(path);
    if (!own && change.before && attributes.has(path, Attribute::kLock)) {
      throw Error(Code::kLocked, quote(path) + " needs a lock, and you hold none",
                  broken_lock_remark(store, user, path), {Reason::kNeedsLock, {path}});
    }
    if (own && !own->forced) {
      newer_versions.add_file(path, {change.after, picked[path]});
    }
    if (own && request.keep_locks) {
      own->branch = request.branch;
      store.locks.put(*own);
    } else if (own) {
      store.locks.remove(path);
      released.push_back(path);
    }
  }
  newer_versions.throw_if_any_found();
  move_locks_with_renames(store, request, holder);
  return released;
}

std::vector<api::LockInfo> release_locks(Store& store, const api::Unlock& request,
                                         const std::string& user, api::Role role) {
  std::vector<api::LockInfo> released;
  for (const std::string& path : request.paths) {
    const std::optional<Lock> lock = store.locks.find(path);
    if (!lock) {
      continue;
    }
    check_may_release(*lock, request, user, role);
    if (lock->user != user) {
      store.locks.record_broken(*lock, user, request.reason);
    }
    store.locks.remove(path);
    store.events.add(
        {.kind = lock->user == user ? api::EventKind::kUnlock : api::EventKind::kLockBroken,
         .user = user,
         .branch = lock->branch,
         .path = path,
         .text = request.reason});
    released.push_back(lock->shown_to(user));
  }
  return released;
}

}  // namespace flr::server
