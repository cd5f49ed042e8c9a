// What a small network server needs from its process. Like socket.h, this uses nothing else of FLR.
#pragma once

namespace net {

// Makes the allocator keep freed buffers of a few megabytes. By default, it would map new pages for
// each large message. Call this first in main().
void reuse_large_buffers();

// From now on, a request to stop (Ctrl-C or SIGTERM) does not end this process, but makes
// wait_for_stop_request() return. Call this before any thread starts.
void catch_stop_requests();
void wait_for_stop_request();

}  // namespace net
