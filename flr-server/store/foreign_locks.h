// Finds other people's locks on the files of one branch. A lock is stored under the name that its
// file has on the lock's own branch, so this follows renames between the branches.
// Threads: one at a time, like the store that it borrows.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "flr-server/store/rename_trail.h"

namespace flr::server {

class ForeignLocks {
 public:
  // `head` is the newest revision of the branch whose paths will be asked about.
  ForeignLocks(Store& store, std::uint64_t head);

  // Returns a lock on this file that `holder` does not hold, or nullopt if there is none.
  std::optional<Lock> find(const std::string& path, const LockHolder& holder);

 private:
  Store& store_;
  // For each other branch that has locks: the renames from its head to ours.
  std::map<std::string, RenameTrail> names_on_locked_branches_;
};

}  // namespace flr::server
