#include "fcgi/http/response.h"

#include <fmt/core.h>

#include <array>

namespace flr::web {

Response redirect(const std::string& target) {
  return {.status = 303, .headers = {{"Location", target}}};
}

int http_status(Code code) {
  switch (code) {
    case Code::kUsage:
    case Code::kInvalid:
      return 400;
    case Code::kUnauthenticated:
      return 401;
    case Code::kForbidden:
      return 403;
    case Code::kNotFound:
      return 404;
    case Code::kExists:
    case Code::kOutOfDate:
    case Code::kConflict:
    case Code::kLocked:
      return 409;
    case Code::kTooLarge:
      return 413;
    case Code::kRateLimited:
      return 429;
    case Code::kBusy:
    case Code::kUnavailable:
      return 503;
    default:
      return 500;
  }
}

std::string response_head(const Response& response) {
  static const std::array<std::pair<std::string, std::string_view>, 4> defaults = {{
      {"Cache-Control", "private, no-store"},
      {"Content-Security-Policy",
       "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
       "base-uri 'none'; frame-ancestors 'none'"},
      {"Referrer-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
  }};
  std::string head =
      fmt::format("Status: {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n", response.status,
                  response.type, response.stream ? response.length : response.body.size());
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
