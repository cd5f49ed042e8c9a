// Which of a clone's refs an import takes: its branches, its tags, and the branches that only
// "origin" has.
#pragma once

#include <string>
#include <vector>

#include "flr-client/migrate/differences.h"
#include "flr-client/migrate/git_clone.h"
#include "lib/api/migration_calls.h"

namespace flr::client {

struct GitRef {
  api::WholeRef ref;   // The ref as it will be in FLR, except that its `revision` is not set yet.
  std::string commit;  // Its id in git.
};

// In byte order of their new names. Every other ref goes into `differences`.
std::vector<GitRef> refs_to_import(const GitClone& clone, Differences& differences);

}  // namespace flr::client
