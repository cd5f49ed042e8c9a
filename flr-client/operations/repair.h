// Repairs damaged content on the server, or a working copy's own index. No file of the user's
// changes.
#pragma once

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

// Has the server rehash all that this working copy has, and sends what turns out to be damaged.
// Returns the count of objects that were repaired.
std::size_t repair_server(const Context& context);

// Builds the index anew from the server, even if it seems sound.
void repair_index(const Context& context);

}  // namespace flr::client::operations
