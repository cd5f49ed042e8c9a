// Stopping a server cleanly.
#pragma once

namespace flr {

// Blocks SIGTERM, SIGINT, SIGHUP, SIGUSR1 and SIGCHLD. Call it before any thread starts, so that
// they arrive only through wait_for_signal().
void block_stop_signals();

// Returns the number of the next of those signals.
int wait_for_signal();

}  // namespace flr
