// What an import left out or changed.
#pragma once

#include <map>
#include <set>
#include <string>

namespace flr::client {

// The refs, commits and paths concerned, by what happened to them, as in "left out: it is empty".
using Differences = std::map<std::string, std::set<std::string>>;

}  // namespace flr::client
