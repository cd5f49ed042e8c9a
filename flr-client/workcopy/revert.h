// Giving up uncommitted work.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"

namespace flr::client {

// Plans the return of `paths` to their bases, and returns the files that this changes. Naming the
// new end of a rename brings the old one back too.
std::vector<FileState> plan_revert(WorkingCopy& copy, Plan& plan, const PathSet& paths);

// A conflict may have put a second version in the file `beside`. This plans to remove that file,
// unless it holds anything else than the version `spare`. Returns false if it has to stay.
bool plan_drop_beside(Plan& plan, const std::string& beside, const std::optional<Entry>& spare);

}  // namespace flr::client
