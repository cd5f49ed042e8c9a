// Answers flr.log: one page of revisions, newest first, filtered by path, author, time and text.
#pragma once

#include "flr-server/store/store.h"

namespace flr::server {

// Throws kNotFound for a path that the history never had.
api::Log::Reply read_log(Store& store, const api::Log& request);

}  // namespace flr::server
