// Finds out what takes the room in a collection.
#pragma once

#include <string>

#include "flr-client/operations/calls.h"
#include "lib/api/collection_calls.h"

namespace flr::client::operations {

// Waits until the server has read the whole history, and shows its progress.
api::MeasureUsage::Reply measure_usage(const ServerContext& context, const std::string& path);

}  // namespace flr::client::operations
