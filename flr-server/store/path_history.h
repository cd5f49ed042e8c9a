// Which revisions changed a path.
#pragma once

#include <set>

#include "flr-server/store/store.h"

namespace flr::server {

// The revisions in `ancestry` that changed this file or folder, under this name or an earlier one.
std::set<std::uint64_t> revisions_touching(Store& store, const Ancestry& ancestry,
                                           const std::string& path);

}  // namespace flr::server
