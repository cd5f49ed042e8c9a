// What makes a lock a promise that the holder's edit will meet no conflict.
//
// 1. A lock is granted only on the newest version: the client has the branch's, and no other
//    branch has a change to the file that this one lacks. That is checked again at the commit,
//    which may go to another branch. Forced locks and exempt branches skip it.
// 2. While it is held, nobody else changes, deletes or renames the file on any branch, under any
//    name that it has there, nor merges the holder's change away.
// 3. The holder's other working copies count as somebody else, until they take the lock over.
// 4. Others may still merge, into other branches, versions that the holder's branch has had.
//
// Everything here runs inside the write transaction, so racing calls have one winner.
#pragma once

#include "flr-server/store/merge_source.h"
#include "flr-server/store/store.h"

namespace flr::server {

// Throws kLocked or kOutOfDate.
void take_locks(Store& store, const api::Lock& request, const std::string& user);

// Throws kLocked or kOutOfDate. Otherwise releases the user's locks on the changed paths, or with
// `keep_locks` moves them to the commit's branch and the files' new names. Returns the paths that
// it released.
std::vector<std::string> pass_locks(Store& store, const api::Commit& request,
                                    const MergeSource& source, const std::string& user);

}  // namespace flr::server
