// Moves a working copy to another revision, carrying its uncommitted work along.
#pragma once

#include "flr-client/workcopy/incoming.h"

namespace flr::client {

// Asks for a revision to move to, with those of its ancestors that the copy has yet to note.
api::Resolve::Reply resolve_target(WorkingCopy& copy, api::Resolve request);

// Plans the move to `target`, which resolve_target() gave. The caller applies the plan with
// position_at().
MergeReport plan_update(WorkingCopy& copy, Plan& plan, const api::Resolve::Reply& target);

// The copy's position after that move, on `target.branch`.
Position position_at(WorkingCopy& copy, const api::Resolve::Reply& target);

// Whether every file's base is that revision's.
bool is_wholly_at(WorkingCopy& copy, std::uint64_t revision);

// The files of a revision at or below these paths, where it has any.
std::map<std::string, Entry> files_at(const Server& server, std::uint64_t revision,
                                      const std::vector<std::string>& paths);
// A function that asks the server whether the revision has a folder.
std::function<bool(const std::string&)> folder_test(const Server& server, std::uint64_t revision);

}  // namespace flr::client
