// Lets the dashboard live below a path, such as /flr, behind a reverse proxy.
//
// Handlers and templates know nothing of it: they read and write addresses from the dashboard's own
// root. The prefix is taken off each request, and put onto the addresses in each response, so that
// no new page can forget it.
#pragma once

#include <string>

#include "fcgi/http/request.h"
#include "fcgi/http/response.h"

namespace flr::web {

// A request without the prefix is left as it is, since some proxies take it off themselves.
void remove_prefix(const std::string& prefix, Request& request);

// Adds it to the headers that hold an address, and to the links, sources and forms of a page.
void add_prefix(const std::string& prefix, Response& response);

}  // namespace flr::web
