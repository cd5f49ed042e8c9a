// Writes a collection's history as a git fast-import stream.
#pragma once

#include <functional>
#include <string_view>

#include "flr-client/operations/calls.h"

namespace flr::client::operations {

// Hands over the stream in pieces. Warns of each name that git cannot take, and of purged content.
void export_history(const ServerContext& context,
                    const std::function<void(std::string_view)>& take);

}  // namespace flr::client::operations
