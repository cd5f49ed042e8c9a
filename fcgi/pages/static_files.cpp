// The routes that flr-fcgi answers without asking flr-server: the health check and static files.
#include <map>
#include <string>

#include "fcgi/assets.h"
#include "fcgi/pages/pages.h"
#include "lib/base/embedded.h"

namespace flr::web {
namespace {

struct StaticFile {
  std::string type;
  std::string content;
};

// Styles and scripts are each joined into one file, so that a page needs only one request for each.
std::map<std::string, StaticFile> load_static_files() {
  const Assets& assets = dashboard_assets();
  const auto embedded = [](const char* path) { return std::string(embedded_files().at(path)); };
  return {
      {"flr.css",
       {"text/css; charset=utf-8",
        assets.style_sheet({"board", "discussions", "reviews", "upload", "activity"})}},
      {"flr.js",
       {"text/javascript; charset=utf-8", assets.script({"forms", "line_links", "picture_spots"})}},
      {"icon.svg", {"image/svg+xml", embedded("lib/web/static/icon.svg")}},
      {"openapi.json", {"application/json", embedded("fcgi/static/openapi.json")}},
  };
}

Response static_response(const std::string& name) {
  static const std::map<std::string, StaticFile> files = load_static_files();
  const auto file = files.find(name);
  if (file == files.end()) {
    throw no_such_page();
  }
  return {.type = file->second.type,
          .body = file->second.content,
          .headers = {{"Cache-Control", "public, max-age=600"}}};
}

}  // namespace

Response health_page(Visit& /*visit*/) {
  return {.type = "text/plain; charset=utf-8", .body = "ok\n"};
}

Response static_file(Visit& visit) {
  const auto module = dashboard_assets().module(visit.field("name"));
  if (!module) {
    return static_response(visit.field("name"));
  }
  Response response{.type = std::string(module->content_type), .headers = module->headers};
  response.headers["Cache-Control"] = "public, max-age=600";
  if (visit.request.has_cached(response.headers.at("ETag"))) {
    response.status = 304;
  } else {
    response.length = module->compressed.size();
    response.stream = [bytes = module->compressed](const Writer& write) { write(bytes); };
  }
  return response;
}

Response openapi_file(Visit& visit) {
  // Programs that read it take the API's address from its list of servers.
  Response response = static_response("openapi.json");
  response.body.insert(response.body.find("/api/v1\""), visit.site.address.prefix);
  return response;
}

}  // namespace flr::web
