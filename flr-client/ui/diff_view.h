// Showing changes as a patch, as a list or as JSON, for `flr diff` and `flr show`.
#pragma once

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Where the new side of the changes is to be read.
enum class NewSide { kServer, kDisk };

void show_patch(WorkingCopy& copy, std::vector<Change> changes, NewSide new_side);
void show_summary(std::vector<Change> changes);

}  // namespace flr::client
