// Answers flr.compact, which is garbage collection: it deletes the objects that nothing uses.
#pragma once

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"
#include "lib/api/care_calls.h"

namespace flr::server {

// Keeps every object that a revision or a shelf uses, the bases of their deltas, and whatever was
// stored in the last `older_than` seconds. Commits can go on meanwhile.
api::JobReport compact_collection(Collection& collection, std::uint64_t older_than,
                                  const ReportProgress& progress);

}  // namespace flr::server
