// Sending a commit so that the working copy always learns what became of it.
//
// Before the request leaves, the index notes its key and the rows that success would give. If no
// answer comes, the next command asks the server about that key, and catches up or forgets it.
#pragma once

#include <span>

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// `files` have their contents on the server already, and `row.present` as it should become.
// Those that equal their bases are left out. Nothing if that is all, and it is no merge.
std::optional<api::Committed> send_commit(WorkingCopy& copy, std::span<const FileState> files,
                                          api::Commit request);

// Whether a commit's fate is unknown.
bool has_pending_commit(WorkingCopy& copy);
// Does nothing unless it is.
void settle_pending_commit(WorkingCopy& copy);

// Sends ahead the changes that don't fit one call, and leaves the rest. Returns how many went.
std::uint64_t stage_changes(const Server& server, const std::string& key,
                            std::vector<Change>& changes);

}  // namespace flr::client
