// Lets the disk work while SQLite is still writing.
//
// The kernel holds written pages back until they are synced. So a large transaction or checkpoint
// would first keep one core busy, and then wait for the disk. Starting early overlaps the two. It
// changes nothing about what is durable when: only the sync decides that, and reports failures.
#pragma once

namespace flr::server {

// Applies to every database of this process. Call it before the first is opened.
void start_writeback_early();

}  // namespace flr::server
