#include "fcgi/routes.h"

#include <algorithm>
#include <array>

#include "fcgi/pages/pages.h"
#include "lib/api/json.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {
namespace {

struct Route {
  std::string_view method;
  // ":name" stands for one segment, and a last "*name" for any number of them.
  std::string_view pattern;
  Response (*handler)(Visit&);
};

constexpr auto kRoutes = std::to_array<Route>({
    {"GET", "healthz", health_page},
    {"GET", "static/:name", static_file},
    {"GET", "", home_page},
    {"GET", "login", login_page},
    {"POST", "login", log_in},
    {"POST", "logout", log_out},
    {"GET", "c/:collection", overview_page},
    {"GET", "c/:collection/files/*path", files_page},
    {"GET", "c/:collection/raw/*path", raw_file},
    {"GET", "c/:collection/log", log_page},
    {"GET", "c/:collection/rev/:rev", revision_page},
    {"GET", "api/v1/collections", collections_json},
    {"GET", "api/v1/collections/:collection/log", log_json},
});

std::optional<Parameters> match(std::string_view pattern, std::span<const std::string> segments) {
  Parameters parts;
  for (const std::string_view wanted : split(pattern, '/')) {
    if (wanted.starts_with('*')) {
      std::string& rest = parts[std::string(wanted.substr(1))];
      for (const std::string& segment : segments) {
        rest = join_path(rest, segment);
      }
      return parts;
    }
    if (segments.empty() || (!wanted.starts_with(':') && wanted != segments.front())) {
      return std::nullopt;
    }
    if (wanted.starts_with(':')) {
      parts.emplace(wanted.substr(1), segments.front());
    }
    segments = segments.subspan(1);
  }
  return segments.empty() ? std::optional(std::move(parts)) : std::nullopt;
}

Response error_response(Visit& visit, const Error& error, int status) {
  const bool is_api = visit.request.target.starts_with("/api/");
  const bool offers_login = error.code() == Code::kNotFound && visit.request.cookie.empty();
  visit.parts.clear();
  Response response = is_api ? json_response(api::json_of(error))
                             : visit.page("error", "Error",
                                          {{"message", error.what()},
                                           {"cause", error.cause()},
                                           {"hint", offers_login ? "" : error.hint()},
                                           {"offers_login", offers_login}});
  response.status = status;
  if (error.code() == Code::kUnauthenticated) {
    response.headers["WWW-Authenticate"] = "Bearer";
  }
  return response;
}

Response dispatch(Visit& visit) {
  const Request& request = visit.request;
  if (request.is_cross_site) {
    throw Error(Code::kForbidden, "another site sent this request", "", "use this site's own form");
  }
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string allowed;
  for (const Route& route : kRoutes) {
    std::optional<Parameters> parts = match(route.pattern, request.segments);
    if (parts && route.method == method) {
      visit.parts = std::move(*parts);
      return route.handler(visit);
    }
    if (parts) {
      allowed += (allowed.empty() ? "" : ", ") + std::string(route.method);
    }
  }
  if (allowed.empty()) {
    throw Error(Code::kNotFound, "there is no such page", "", "check the address");
  }
  const Error refusal(Code::kInvalid, "this address does not take " + quote(method), "",
                      "use " + allowed);
  Response response = error_response(visit, refusal, 405);
  response.headers["Allow"] = allowed;
  return response;
}

}  // namespace

Response answer(const Site& site, Request& request) {
  Visit visit(site, request);
  try {
    parse_target(request);
    return dispatch(visit);
  } catch (const std::exception& exception) {
    Error error = as_error(exception);
    if (error.code() == Code::kUnavailable) {
      // The socket's path is nothing that a visitor could use.
      error = Error(error.code(), "the FLR server does not answer", "", "try again in a moment");
    }
    return error_response(visit, error, http_status(error.code()));
  }
}

}  // namespace flr::web
