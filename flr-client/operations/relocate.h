// Makes a working copy follow its collection to another address.
#pragma once

#include "flr-client/workcopy/context.h"
#include "lib/remote/url.h"

namespace flr::client::operations {

struct RelocateResult {
  bool needs_rejoin = false;  // The server there lacks some of the working copy's revisions.
};

// Throws kConflict if another collection is at that address.
RelocateResult relocate(const Context& context, const remote::Url& url);

}  // namespace flr::client::operations
