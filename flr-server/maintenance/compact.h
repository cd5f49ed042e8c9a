// Answers flr.compact. It keeps what any revision or shelf uses, the bases of its deltas, and
// whatever was stored in the last `older_than` seconds.
#pragma once

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"
#include "lib/api/care_calls.h"

namespace flr::server {

api::JobReport compact_collection(Collection& collection, std::uint64_t older_than,
                                  const ReportProgress& progress);

}  // namespace flr::server
