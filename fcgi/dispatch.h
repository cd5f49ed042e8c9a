// Finds a request's route, makes the checks that all routes share, and runs the route's handler.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

// Never throws: an error becomes a page, or JSON under /api. Threads: any.
Response answer(const Site& site, Request& request);

}  // namespace flr::web
