// Fetches a preview, and waits until the server has made it.
#pragma once

#include "lib/api/preview_calls.h"
#include "lib/remote/session.h"

namespace flr::remote {

// If the server stays too busy to make it, the reply has that as its problem.
api::GetPreview::Reply fetch_preview(const Session& session, const api::GetPreview& request);

}  // namespace flr::remote
