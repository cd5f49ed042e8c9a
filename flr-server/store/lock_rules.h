// The rules that make a lock a promise: its holder's edit will meet no conflict.
//
// 1. A lock is granted only on the newest version. The client must have the version at the head of
//    its branch, and no other branch may have a change to the file that this branch lacks. The
//    commit checks that again, since it may go to another branch. Forced locks and exempt branches
//    skip it.
// 2. While a lock is held, nobody else may change, delete or rename the file on any branch, under
//    any name that it has there, or make a merge that leaves out the holder's change.
// 3. The holder's other working copies count as somebody else, until they take the lock over.
// 4. Others may still merge a version that the holder's branch has had into other branches.
//
// Every function here needs a write transaction, so of two racing calls exactly one wins.
#pragma once

#include "flr-server/store/merge_source.h"
#include "flr-server/store/store.h"

namespace flr::server {

// Locks the files that `request` names, on a branch that must be named too. Throws kLocked or
// kOutOfDate, and the transaction must then be rolled back.
void take_locks(Store& store, const api::Lock& request, const std::string& user);

// Checks a commit against the locks, and throws kLocked or kOutOfDate. Otherwise releases the
// user's locks on the changed paths, and returns those paths. With `keep_locks` it moves the locks
// to the commit's branch and to the files' new names instead.
std::vector<std::string> apply_commit_to_locks(Store& store, const api::Commit& request,
                                               const MergeSource& source, const std::string& user);

// Releases the locks on `request.paths` and returns them. Paths that are not locked are skipped.
// A lock of another working copy needs `force`, and one of another user also needs the role kAdmin.
// Throws kLocked or kForbidden.
std::vector<api::LockInfo> release_locks(Store& store, const api::Unlock& request,
                                         const std::string& user, api::Role role);

}  // namespace flr::server
