// Reads a collection's whole history for `flr export`, one page at a time.
#pragma once

#include "flr-server/store/store.h"
#include "lib/api/migration_calls.h"

namespace flr::server {

// Refs of every kind, sorted by name, from the one at `offset`. An empty page is the end.
api::ExportRefs::Reply export_refs(Store& store, std::uint64_t offset);

// The revisions that any ref leads to, oldest first, with their changes. A page may end inside a
// revision, and the reply says where the next one starts.
api::ExportRevisions::Reply export_revisions(Store& store, const api::ExportRevisions& request);

}  // namespace flr::server
