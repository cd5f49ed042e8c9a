// How FLR's programs set up the C library's allocator.
#pragma once

#include <malloc.h>

namespace flr {

// Transfers make and drop buffers of a few megabytes on many threads. By default each is mapped
// and faulted in anew, and each thread's arena keeps its own peak. Call this first in main().
inline void tune_allocator() {
  mallopt(M_ARENA_MAX, 2);
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

}  // namespace flr
