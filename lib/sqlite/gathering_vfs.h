// SQLite's usual file layer, except that consecutive writes to a write-ahead log leave together.
// SQLite makes two small writes for each page, which cost the kernel far more than one large one.
//
// What has gathered is written before anything else is done to the log, and a failure to write it
// fails that operation. So this is safe exactly where each commit syncs the log before it becomes
// visible: with `synchronous = FULL`.
//
// Invariant: nothing is written without the write lock. What is still gathered when that lock is
// given up was rolled back, and is dropped: another connection may now commit at that place.
#pragma once

namespace flr::sqlite {

// Its name, for sqlite3_open_v2(). Threads: any.
const char* gathering_vfs();

}  // namespace flr::sqlite
