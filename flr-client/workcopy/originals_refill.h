// Fills .flr/originals.db anew after it was deleted or damaged.
#pragma once

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Does nothing unless that is needed. Unchanged files are their own originals, and the server is
// asked for the rest. It is only a cache, so this never fails; a later command tries again.
void refill_originals(WorkingCopy& copy);

}  // namespace flr::client
