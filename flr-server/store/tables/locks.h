// The table of locks. lock_rules.h decides who gets one, and what it forbids.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include "lib/api/history_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/base/error.h"
#include "lib/sqlite/database.h"

namespace flr::server {

// Who asks. `copy` is empty unless they named a working copy.
struct LockHolder {
  std::string user;
  std::string copy;
};

struct Lock : api::LockInfo {
  bool forced = false;  // Its holder has accepted that another branch may conflict.

  [[nodiscard]] bool is_held_by(const LockHolder& holder) const {
    return user == holder.user && (copy.empty() || holder.copy.empty() || copy == holder.copy);
  }
  // As `viewer` may see it: where somebody works is not for others to read.
  [[nodiscard]] api::LockInfo shown_to(const std::string& viewer) const;
};

// "'pcb.brd' is locked by alice (on main, 2 hours ago: rerouting)".
std::string describe_lock(const Lock& lock);
// The refusal for a user whose own lock is in another working copy.
Error locked_elsewhere(const Lock& lock, Reason reason);

class Locks {
 public:
  explicit Locks(sqlite::Database& database) : database_(database) {}

  std::optional<Lock> find(std::string_view path);
  api::ListLocks::Reply page(const api::ListLocks& request, const std::string& viewer);
  void put(const Lock& lock);
  void remove(std::string_view path);

  // The branches that any lock is on.
  std::vector<std::string> branches();

  // Kept for the holder to hear of, until they lock the file again or 30 days have passed.
  void record_broken(const Lock& lock, const std::string& breaker, const std::string& reason);
  std::vector<api::BrokenLock> broken(const std::string& holder, const api::Open& request);
  std::optional<std::string> breaker(const std::string& holder, std::string_view path);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
