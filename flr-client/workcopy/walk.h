// Walks a working copy's folders on all cores, and compares their stamps with the index.
#pragma once

#include <vector>

#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/content/path.h"

namespace flr::client {

struct AlsoListed {
  bool ignored = false;
  bool unchanged = false;  // Those whose stamps show that they are as the server has them.
};

// The files in `paths`, tracked or on the disk, in no order and without their rows.
// Warns of each untracked folder that it cannot read, and of each other repository.
std::vector<FileState> walk(WorkingCopy& copy, const PathSet& paths, AlsoListed also);

}  // namespace flr::client
