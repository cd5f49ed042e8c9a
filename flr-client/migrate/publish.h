// The second half of an import: gives the server the revisions that it lacks, and then the refs.
#pragma once

#include <cstdint>

#include "flr-client/migrate/imported_history.h"
#include "flr-client/remote/server.h"
#include "lib/api/migration_calls.h"
#include "lib/base/observer.h"

namespace flr::client {

struct Published : api::ImportRefs::Reply {
  std::uint64_t revisions = 0;  // The new ones.
  std::uint64_t known = 0;
};

// Only the revisions that `request.refs` lead to are sent.
Published publish_history(const Server& server, ImportedHistory& history,
                          const api::ImportRefs& request, Observer& observer);

}  // namespace flr::client
