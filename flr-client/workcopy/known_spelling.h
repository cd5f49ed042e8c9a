// Finds how a working copy spells a path that was typed in another way.
#pragma once

#include <string>

#include "flr-client/workcopy/index.h"
#include "lib/os/disk.h"

namespace flr::client {

// Returns the path with its accents spelled as they are tracked, and so its letter case where the
// system ignores that. `path` must be valid, or else the root.
std::string known_spelling(Index& index, const Disk& disk, const std::string& path);

}  // namespace flr::client
