// The table of locks. lock_rules.h decides who gets one, and what it forbids.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include "lib/api/lock_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

struct Lock : api::LockInfo {
  bool forced = false;  // Its holder has accepted that another branch may conflict.
};

// "'pcb.brd' is locked by alice (on main, 2 hours ago: rerouting)".
std::string describe_lock(const Lock& lock);

class Locks {
 public:
  explicit Locks(sqlite::Database& database) : database_(database) {}

  std::optional<Lock> find(std::string_view path);
  api::ListLocks::Reply page(const api::ListLocks& request);
  void put(const Lock& lock);
  void remove(std::string_view path);

  // The branches that any lock is on.
  std::vector<std::string> branches();

  // Kept for the holder to hear of, until they lock the file again or 30 days have passed.
  void note_broken(const Lock& lock, const std::string& breaker, const std::string& reason);
  std::vector<api::BrokenLock> broken(const std::string& holder, std::uint64_t after);
  std::optional<std::string> breaker(const std::string& holder, std::string_view path);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
