// The JSON of a list that the server gives in pages.
#pragma once

#include "fcgi/views/rows.h"
#include "fcgi/visit.h"
#include "lib/json/json.h"
#include "lib/remote/waiting.h"

namespace flr::web {

// Returns one page of items if the request has "limit" or "offset". Otherwise it returns all items,
// as the matching command does with --json.
template <typename Call>
nymph::Value list_json(Visit& visit, Call request) {
  Observer nobody;  // A request has nobody to show progress to.
  request.offset = visit.number("offset");
  request.limit = visit.number("limit");
  const auto reply = request.limit == 0 && request.offset == 0
                         ? remote::all_pages(visit.session(), request, nobody)
                         : remote::when_indexed(visit.session(), request, nobody);
  link_next_offset(visit, reply.items.size(), reply.total);
  return json_of(reply.items);
}

}  // namespace flr::web
