// Whether a file may start being tracked.
#pragma once

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Throws unless `path` is valid, in view, and no twin of a tracked name in another Unicode
// spelling.
void check_new_name(WorkingCopy& copy, const PathSet& view, const std::string& path);

}  // namespace flr::client
