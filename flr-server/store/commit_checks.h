// The checks that decide whether a list of changes may be committed.
#pragma once

#include <string>
#include <vector>

#include "flr-server/accounts/rights.h"
#include "flr-server/store/store.h"

namespace flr::server {

// Checks a list of changes by itself, and sorts it by path. Throws kInvalid for a malformed change.
// Clears each `from` that does not lead from a deleted or replaced file to an added one.
void check_changes(std::vector<Change>& changes, Submodules submodules = Submodules::kHide);

// Checks a commit against the user's rights, the locks, and the head of its branch. Its changes
// must be sorted. Throws kForbidden, kLocked or kOutOfDate. Otherwise it releases or moves the
// user's locks as the commit asks, and returns the paths whose locks it released.
// Needs a write transaction.
std::vector<std::string> check_commit_and_update_locks(Store& store, const api::Commit& request,
                                                       const std::string& user,
                                                       const WriteRules& rules);

}  // namespace flr::server
