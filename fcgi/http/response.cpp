#include "fcgi/http/response.h"

#include <fmt/core.h>

#include <array>

#include "lib/base/text.h"
#include "lib/web/file_reply.h"

namespace flr::web {

std::string local_target(const std::string& wanted) {
  const bool is_plain = is_ascii(wanted) && printable(wanted) == wanted &&
                        wanted.find_first_of("\\ ") == std::string::npos;
  return is_plain && wanted.starts_with('/') && !wanted.starts_with("//") ? wanted : "/";
}

Response redirect(const std::string& target) {
  return {.status = 303, .headers = {{"Location", local_target(target)}}};
}

Error no_such_page() {
  return {Code::kNotFound, "there is no such page", "", "check the address"};
}

std::string response_head(const Response& response) {
  static const std::array<std::pair<std::string, std::string>, 4> defaults = {{
      {"Cache-Control", "private, no-store"},
      {"Content-Security-Policy",
       fmt::format("default-src 'none'; script-src 'self'; style-src 'self'; {}; "
                   "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
                   kViewerPolicy)},
      {"Referrer-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
  }};
  std::string head =
      fmt::format("Status: {}\r\nContent-Type: {}\r\n", response.status, response.type);
  if (response.length || !response.stream) {
    head += fmt::format("Content-Length: {}\r\n", response.length.value_or(response.body.size()));
  }
  for (const auto& [name, value] : defaults) {
    if (!response.headers.contains(name)) {
      head += fmt::format("{}: {}\r\n", name, value);
    }
  }
  for (const auto& [name, value] : response.headers) {
    head += fmt::format("{}: {}\r\n", name, value);
  }
  return head + "\r\n";
}

}  // namespace flr::web
