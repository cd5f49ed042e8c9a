// A commit, shelf or imported revision may have more changes than fit one call. Its client then
// sends most of them ahead with flr.stageChanges, and they wait in the connection's memory.
// A connection holds the changes of one key at a time. Threads: any.
#pragma once

#include <string>
#include <vector>

#include "lib/content/entry.h"
#include "lib/nymph/registry.h"

namespace flr::server {

// Adds to the changes that wait under `key`. Throws kTooLarge if there are too many.
void add_staged(nymph::Peer& peer, const std::string& key, std::vector<Change> changes);

// Moves the changes that wait under `key` to the front of `changes`. Throws kInvalid unless there
// are exactly `count` of them.
void take_staged(nymph::Peer& peer, const std::string& key, std::uint64_t count,
                 std::vector<Change>& changes);

}  // namespace flr::server
