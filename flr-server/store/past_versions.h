// Tells whether one branch has already had a file version that another branch still has, as after a
// cherry-pick. The first branch has then moved on from that version, so the two do not conflict.
#pragma once

#include "flr-server/store/store.h"

namespace flr::server {

// Whether a revision that is in `own` and not in `other` committed this version, or committed an
// edit of it after a cherry-pick.
bool has_had_version(Store& store, const Ancestry& own, const Ancestry& other,
                     const api::FileVersion& version);

}  // namespace flr::server
