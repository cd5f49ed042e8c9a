// What the responder answers by itself, without flr-server.
#include "fcgi/pages/pages.h"
#include "lib/base/embedded.h"

namespace flr::web {

Response health_page(Visit& /*visit*/) {
  return {.type = "text/plain; charset=utf-8", .body = "ok\n"};
}

Response static_file(Visit& visit) {
  const std::string name = visit.part("name");
  const auto file = embedded_files().find("fcgi/static/" + name);
  if (file == embedded_files().end()) {
    throw Error(Code::kNotFound, "there is no such page", "", "check the address");
  }
  return {.type = name.ends_with(".svg") ? "image/svg+xml" : "text/css; charset=utf-8",
          .body = std::string(file->second),
          .headers = {{"Cache-Control", "public, max-age=600"}}};
}

}  // namespace flr::web
