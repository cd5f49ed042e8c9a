// Heals fetched files that a power cut kept from reaching the disk.
//
// Syncing every fetched file would make a checkout several times slower, and the server has them
// all. So the index notes since when such files were written, and in which boot of the machine. The
// first command of another boot rehashes them, and fetches again those that were torn.
#pragma once

#include <cstdint>

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Call this inside the transaction that records fetched files. `oldest_mtime` is the earliest of
// their times.
void note_unsynced_files(Index& index, std::int64_t oldest_mtime);

// Whether the machine has started anew since such files were written.
bool has_restarted(Index& index);
// If it has, checks those files, and fetches the torn ones again.
void heal_after_restart(WorkingCopy& copy);

}  // namespace flr::client
