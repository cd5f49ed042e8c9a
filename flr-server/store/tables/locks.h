// The locks on a collection's files, and notices of broken locks. lock_rules.h decides who gets a
// lock, and what it forbids. Owns the tables `locks` and `broken_locks`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include "lib/api/history_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/base/error.h"
#include "lib/sqlite/database.h"

namespace flr::server {

// A user, and the id of their working copy. `copy` is empty if the call named none, and then
// matches all of that user's locks.
struct LockHolder {
  std::string user;
  std::string copy;
};

struct Lock : api::LockInfo {
  bool forced = false;  // Its holder has accepted that another branch may conflict.

  [[nodiscard]] bool is_held_by(const LockHolder& holder) const {
    return user == holder.user && (copy.empty() || holder.copy.empty() || copy == holder.copy);
  }
  // The lock as `viewer` may see it. Only its own user is told the working copy and its place.
  [[nodiscard]] api::LockInfo shown_to(const std::string& viewer) const;
};

// For example: "'pcb.brd' is locked by alice (on main, 2 hours ago: rerouting)".
std::string describe_lock(const Lock& lock);
// The refusal for a user whose own lock is in another working copy.
Error locked_elsewhere(const Lock& lock, Reason reason);

class Locks {
 public:
  explicit Locks(sqlite::Database& database) : database_(database) {}

  std::optional<Lock> find(std::string_view path);
  // One page of the locks at or below `request.path`, sorted by path.
  api::ListLocks::Reply page(const api::ListLocks& request, const std::string& viewer);
  // Adds or replaces the lock on its path.
  void put(const Lock& lock);
  void remove(std::string_view path);

  // The branches that any lock is on.
  std::vector<std::string> branches();

  // Leaves a notice for the lock's user that `breaker` broke it. Working copies are told of it
  // until the user locks the file again, or for 30 days. The dashboard shows it until it is
  // dismissed.
  void record_broken(const Lock& lock, const std::string& breaker, const std::string& reason);
  // The notices for `holder` that are newer than the last one which their client says it has shown.
  std::vector<api::BrokenLock> broken(const std::string& holder, const api::Open& request);
  // Returns who broke the lock that `holder` had on this path, or nullopt if there is no such
  // notice.
  std::optional<std::string> breaker(const std::string& holder, std::string_view path);
  // The notices that `holder` has not dismissed, newest first. An empty `path` stands for all.
  std::vector<api::BrokenLock> undismissed(const std::string& holder, std::string_view path);
  void dismiss(const std::string& holder, const api::DismissBrokenLocks& request);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
