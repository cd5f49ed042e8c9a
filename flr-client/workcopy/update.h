// Moves a working copy to another revision, carrying its uncommitted work along.
#pragma once

#include "flr-client/workcopy/incoming.h"

namespace flr::client {

// Plans the move to `target`. The caller applies the plan with position_at().
MergeReport plan_update(WorkingCopy& copy, Plan& plan, const api::Revision& target);

// The copy's position after that move, on `branch`.
Position position_at(WorkingCopy& copy, const api::Revision& target, const std::string& branch);

// Whether every file's base is that revision's.
bool is_wholly_at(WorkingCopy& copy, std::uint64_t revision);

// The files of a revision at or below these paths, where it has any.
std::map<std::string, Entry> files_at(const Server& server, std::uint64_t revision,
                                      const std::vector<std::string>& paths);

}  // namespace flr::client
