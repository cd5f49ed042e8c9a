// Takes a working copy back to the newest revision that the server still has, after a restore.
//
// No file is touched: only the bases change, so what the lost commits did becomes uncommitted work.
// An ordinary update then merges that onto the head.
#pragma once

#include <optional>

#include "flr-client/workcopy/divergence.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Returns nullopt, and changes nothing, if the server has all revisions that the working copy is
// based on.
std::optional<Divergence> go_back_to_shared(WorkingCopy& copy);

}  // namespace flr::client
