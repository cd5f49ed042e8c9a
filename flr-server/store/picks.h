// Tells whether a branch has gone on from a version of a file that another branch still has, as
// after a cherry-pick. The two then don't conflict, and the later one may be locked.
#pragma once

#include "flr-server/store/collection.h"

namespace flr::server {

// Notes the versions that a revision's files were made from, though it never committed them.
void record_picks(Store& store, std::uint64_t revision, const std::vector<api::FileVersion>& picks);

// Whether `own` has had that version, in a revision that `other` lacks.
bool has_had_version(Store& store, const Ancestry& own, const Ancestry& other,
                     const api::FileVersion& version);

}  // namespace flr::server
