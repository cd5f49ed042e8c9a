// Answers the calls of lib/api/migration_calls.h.
#pragma once

#include "flr-server/store/store.h"
#include "lib/api/migration_calls.h"

namespace flr::server {

// These two run inside a write transaction. A revision that is stored already is passed over.
void import_revision(Store& store, api::WholeRevision revision, const std::string& user);
api::ImportRefs::Reply import_refs(Store& store, const api::ImportRefs& request,
                                   const std::string& user);

api::ExportRefs::Reply export_refs(Store& store, std::uint64_t offset);
api::ExportRevisions::Reply export_revisions(Store& store, const api::ExportRevisions& request);

}  // namespace flr::server
