// Purges the old versions that a collection's rules do not keep. See api::RetentionRule.
#pragma once

#include <vector>

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"
#include "lib/api/storage_calls.h"

namespace flr::server {

// The stored rules with the request's change. Throws kInvalid, or kNotFound for a rule to remove.
std::vector<api::RetentionRule> rules_after(Store& store, const api::Retain& request);

// Spares what heads, tags, shelves and the merge bases of unfinished reviews have, and files of
// rules.
api::JobReport apply_retention(Collection& collection, const std::vector<api::RetentionRule>& rules,
                               bool apply, const ReportProgress& progress);

}  // namespace flr::server
