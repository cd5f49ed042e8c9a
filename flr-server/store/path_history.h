// The full history of a path, which includes changes that a merge later dropped. path_log.h has the
// simplified history that a log shows by default.
#pragma once

#include <set>

#include "flr-server/store/store.h"

namespace flr::server {

// The revisions in `ancestry` that changed this file or folder, under this name or an earlier one.
std::set<std::uint64_t> revisions_touching(Store& store, const Ancestry& ancestry,
                                           const std::string& path);

}  // namespace flr::server
