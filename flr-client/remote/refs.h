// Branches and tags, as `flr branch`, `flr tag` and `flr log` need them.
#pragma once

#include <vector>

#include "flr-client/remote/server.h"
#include "lib/api/branch_calls.h"

namespace flr::client {

// All pages. The default branch is among them even before its first revision.
std::vector<api::RefInfo> fetch_refs(const Server& server);

}  // namespace flr::client
