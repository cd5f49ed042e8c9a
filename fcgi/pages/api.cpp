// The JSON of `flr`'s commands, over HTTP.
#include "fcgi/pages/pages.h"
#include "lib/api/json.h"
#include "lib/api/reading.h"

namespace flr::web {

Response json_response(const nymph::Value& value) {
  return {.type = "application/json", .body = api::to_json(value) + '\n'};
}

Response collections_json(Visit& visit) {
  return json_response(api::json_of(visit.session().call(api::ListCollections{}).collections));
}

Response log_json(Visit& visit) {
  const api::Log call{.revision = visit.revision().number,
                      .path = visit.query("path"),
                      .before = visit.number("before"),
                      .limit = visit.number("limit")};
  // Each revision becomes text at once, which takes far less memory than its tree of values.
  std::string list;
  api::walk_log(visit.session(), call, [&](const api::Revision& revision) {
    list += (list.empty() ? "" : ",") + api::to_json(api::json_of(revision));
  });
  return {.type = "application/json", .body = '[' + list + "]\n"};
}

}  // namespace flr::web
