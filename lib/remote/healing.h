// Replaces a server's damaged objects with good copies. Threads: any.
#pragma once

#include <span>

#include "lib/api/care_calls.h"
#include "lib/remote/sending.h"

namespace flr::remote {

// flr.checkObjects, for any number of ids.
api::CheckObjects::Reply check_objects(const Session& session, std::span<const Id> ids);

// Sends those that the server has damaged or has lost, and returns their count. Lists must come
// after what they name. A listing is sent only in place of a damaged one, since a working copy
// cannot be sure that its listings are those of a revision.
std::size_t heal_objects(const Session& session, std::span<const Outgoing> good);

}  // namespace flr::remote
