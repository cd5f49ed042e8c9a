// Which revisions take back others. A merge never brings work a second time, so whoever merges a
// branch whose earlier work was backed out has to be told.
#pragma once

#include "flr-server/store/store.h"
#include "lib/api/merge_calls.h"

namespace flr::server {

// From `request.backs_out`, or else from the message that `flr backout` drafts.
void record_backouts(Store& store, std::uint64_t revision, const api::Commit& request);

// As flr.backouts describes.
std::vector<api::Backout> backouts_between(Store& store, std::uint64_t mine, std::uint64_t theirs);

}  // namespace flr::server
