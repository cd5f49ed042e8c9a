// Records and finds backouts, which are revisions that undo others (git's reverts). A merge never
// brings the same work twice, so whoever merges a branch whose earlier work was backed out has to
// be told.
#pragma once

#include "flr-server/store/store.h"
#include "lib/api/merge_calls.h"

namespace flr::server {

// Records which revisions `revision` backs out. It takes them from `request.backs_out`. The
// released client does not send that, so otherwise it looks for the message that `flr backout`
// drafts.
void record_backouts(Store& store, std::uint64_t revision, const api::Commit& request);

// Answers flr.backouts: the backouts in the history of `mine` that undid work of `theirs`, and that
// merging `theirs` now would leave in force.
std::vector<api::Backout> backouts_between(Store& store, std::uint64_t mine, std::uint64_t theirs);

}  // namespace flr::server
