// Which revisions changed a path, and what it was called before.
#pragma once

#include <set>

#include "flr-server/store/collection.h"

namespace flr::server {

// The revisions in `ancestry` that changed this file or folder, under this name or an earlier one.
std::set<std::uint64_t> revisions_touching(Store& store, const Ancestry& ancestry,
                                           const std::string& path);

// The newest of those that changed it under this name, or 0.
std::uint64_t last_touching(Store& store, const Ancestry& ancestry, std::string_view path);

// That revision and its author, for a message.
std::string last_change(Store& store, std::uint64_t head, std::string_view path);

// Of the files that `to` has and `from` lacks: the path that each had in `from`, where it had one.
// The revisions may lie in any order, or on different branches.
std::map<std::string, std::string> earlier_names(Store& store, std::uint64_t from,
                                                 std::uint64_t to);

}  // namespace flr::server
