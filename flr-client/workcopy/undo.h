// Brings back what entries of the undo log hold. What that overwrites becomes an entry itself.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// `entries` must be oldest first. Where several have a path, the oldest decides. They are removed
// from the log, and what this overwrites is logged under `command`. Returns the paths that were
// restored.
std::vector<FileState> restore_entries(WorkingCopy& copy, const std::vector<Slot>& entries,
                                       const std::string& command);

}  // namespace flr::client
