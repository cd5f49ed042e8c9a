// The part of a commit that concerns files which are hidden from its user.
#pragma once

#include <vector>

#include "flr-server/store/collection_view.h"

namespace flr::server {

// Throws unless all the paths and all the content that these changes name are visible.
void require_visible_changes(const CollectionView& collection, const std::vector<Change>& changes);

// The same for a whole commit. One that is only to be checked names content that has yet to be
// sent. Its rule files are then given other ids, so that no hidden file is read in their place.
void require_visible_commit(const CollectionView& collection, api::Commit& request);

// What merging `merged` into `head` does to the hidden files, in byte order of their paths. Each
// takes the version of the one side that changed it. Throws refused_over_hidden_files() if both
// did. `store` must have no lens.
std::vector<Change> hidden_changes_of_merge(Store& store, const Sight& sight, std::uint64_t head,
                                            std::uint64_t merged);

// Whether two revisions differ in a file that `sight` hides, and that the store's lens shows.
bool differ_in_hidden_files(Store& store, const Sight& sight, std::uint64_t from, std::uint64_t to);

}  // namespace flr::server
