// Which revisions changed a path.
#pragma once

#include <set>

#include "flr-server/store/store.h"

namespace flr::server {

// The revisions in `ancestry` that changed this file or folder, under this name or an earlier one.
std::set<std::uint64_t> revisions_touching(Store& store, const Ancestry& ancestry,
                                           const std::string& path);

// The revision that gave the path what it holds at `head`, and its author, for a message.
std::string last_change(Store& store, std::uint64_t head, std::string_view path);

}  // namespace flr::server
