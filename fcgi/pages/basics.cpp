// What the responder answers by itself, without flr-server.
#include "fcgi/pages/pages.h"
#include "lib/base/embedded.h"

namespace flr::web {

Response health_page(Visit& /*visit*/) {
  return {.type = "text/plain; charset=utf-8", .body = "ok\n"};
}

Response static_file(Visit& visit) {
  static const std::map<std::string, std::string> types = {
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"}};
  const std::string name = visit.field("name");
  const auto file = embedded_files().find("fcgi/static/" + name);
  if (file == embedded_files().end()) {
    throw Error(Code::kNotFound, "there is no such page", "", "check the address");
  }
  return {.type = types.at(name.substr(name.rfind('.'))),
          .body = std::string(file->second),
          .headers = {{"Cache-Control", "public, max-age=600"}}};
}

Response openapi_file(Visit& visit) {
  visit.parts["name"] = "openapi.json";
  return static_file(visit);
}

}  // namespace flr::web
