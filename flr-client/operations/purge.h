// Drops the content of old versions from the server, for good.
#pragma once

#include <string>
#include <vector>

#include "flr-client/operations/calls.h"
#include "flr-client/workcopy/context.h"
#include "lib/api/care_calls.h"
#include "lib/api/storage_calls.h"

namespace flr::client::operations {

// Without `request.apply` it only reports. The job goes on in the server even if this is cancelled.
api::JobReport purge(const ServerContext& context, const api::Purge& request);

// The paths with their accents spelled as the working copy tracks them, and so as the server has
// them.
std::vector<std::string> tracked_spellings(const Context& context,
                                           const std::vector<std::string>& paths);

// Runs the job to its end, with progress.
api::JobReport retain(const ServerContext& context, const api::Retain& request);

}  // namespace flr::client::operations
