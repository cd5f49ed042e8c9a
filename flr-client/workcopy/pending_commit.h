// Sending a commit so that the working copy always learns what became of it.
//
// Before the request leaves, the index notes its key and the rows that success would give. If no
// answer comes, the next command asks the server about that key, and catches up or forgets it.
#pragma once

#include <optional>
#include <span>

#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"

namespace flr::client {

// `files` have their contents on the server already, and `row.present` as it should become.
// Those that equal their bases are left out. Nothing if that is all, and it is no merge.
std::optional<api::Committed> send_commit(WorkingCopy& copy, std::span<const FileState> files,
                                          api::Commit request);

// Whether a commit's fate is unknown.
bool has_pending_commit(WorkingCopy& copy);
// Does nothing unless it is.
void settle_pending_commit(WorkingCopy& copy);

}  // namespace flr::client
