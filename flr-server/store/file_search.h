// Answers flr.findFiles: finds the files of a revision by words in their paths. Threads: any.
#pragma once

#include "flr-server/store/collection_view.h"
#include "lib/api/summary_calls.h"

namespace flr::server {

// A path matches if it has all of the words, in any letter case. Returns the best matches first.
api::FindFiles::Reply search_file_names(const CollectionView& collection,
                                        const api::FindFiles& request);

}  // namespace flr::server
