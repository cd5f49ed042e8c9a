// Answers a request that failed: in JSON for a program or a script, and otherwise with a page.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

Response json_response(const nymph::Value& value);

Response error_response(Visit& visit, const Error& error, int status);

}  // namespace flr::web
