// A rule hides a path, and not a file. So a file that moves out of a hidden folder is hidden no
// more.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flr-server/service/caller.h"
#include "lib/content/entry.h"

namespace flr::server {

// A sentence about the first of these changes that is such a move. It names no user.
std::optional<std::string> exposure_by(const Caller& caller, const std::vector<Change>& changes);

}  // namespace flr::server
