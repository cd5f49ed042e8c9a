// Moves the bytes of chunks between a collection's file and its packs, while commits go on.
//
// Each step handles one pack: it makes the new copy durable, and then one transaction names it in
// place of the old. So work that is interrupted only leaves an unwanted pack, and
// tidy_packs() deletes those.
#pragma once

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"

namespace flr::server {

// Packs some of the chunks that wait in the collection's file. Returns whether more may be waiting.
bool pack_some(Collection& collection);

// Call this once objects have been stored. If too much waits to be packed, it packs some, and so
// slows the upload down to the storage's pace, or throws the storage's error.
void count_upload(Collection& collection, const std::vector<PreparedObject>& objects);

// Rewrites the packs from which objects have gone, and deletes the unwanted ones. Returns the
// number of packs that the collection does not know, which stay.
std::uint64_t tidy_packs(Collection& collection, const ReportProgress& progress);

// See api::MoveContent.
api::JobReport move_content(Collection& collection, api::Place to, const ReportProgress& progress);

// For a collection that is being erased. It leaves a store alone that is another data folder's.
void delete_all_packs(Collection& collection);

}  // namespace flr::server
