// Takes a request to its route, past the checks that all routes share.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

// Never throws: an error becomes a page, or JSON under /api. Threads: any.
Response answer(const Site& site, Request& request);

}  // namespace flr::web
