#include "fcgi/dispatch.h"

#include <fmt/core.h>

#include "fcgi/hints.h"
#include "fcgi/routes.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"
#include "lib/content/path.h"
#include "lib/json/json.h"

namespace flr::web {
namespace {

// Returns what the pattern's named segments matched, or nullopt if the path does not fit it.
std::optional<Parameters> match_route(std::string_view pattern,
                                      std::span<const std::string> segments) {
  Parameters fields;
  while (!pattern.empty()) {
    const std::string_view wanted = pattern.substr(0, pattern.find('/'));
    pattern.remove_prefix(std::min(pattern.size(), wanted.size() + 1));
    if (wanted.starts_with('*')) {
      std::string& rest = fields[std::string(wanted.substr(1))];
      for (const std::string& segment : segments) {
        rest = join_path(rest, segment);
      }
      return fields;
    }
    if (segments.empty() || (!wanted.starts_with(':') && wanted != segments.front())) {
      return std::nullopt;
    }
    if (wanted.starts_with(':')) {
      fields.emplace(wanted.substr(1), segments.front());
    }
    segments = segments.subspan(1);
  }
  return segments.empty() ? std::optional(std::move(fields)) : std::nullopt;
}

bool is_for_api(const Request& request) {
  return request.target.starts_with("/api/");
}

Response json_response(const nymph::Value& value) {
  return {.type = "application/json", .body = to_json(value) + '\n'};
}

Response error_page(Visit& visit, const Error& error) {
  // A private collection looks absent, so whatever is not found may only need a login.
  const Code code = error.code();
  const bool offers_login =
      (code == Code::kNotFound || code == Code::kUnauthenticated) && !visit.is_known_user();
  const BrowserHint hint = offers_login ? BrowserHint() : browser_hint(error, visit);
  const bool is_form = visit.request.method == "POST";
  const Data data{{"message", error.what()},
                  {"cause", error.cause()},
                  {"hint", hint.text},
                  {"hint_link", hint.link},
                  {"hint_label", hint.link_label},
                  {"offers_login", offers_login},
                  {"back", is_form ? local_target(visit.field("next")) : "/"},
                  {"is_form", is_form},
                  {"unsent", is_form ? visit.field("text") : ""}};

  // Forget the collection. Its tabs would need a call to the server, which could fail again.
  visit.route_fields.clear();
  visit.next_page.clear();
  return visit.page("error", "Error", data);
}

Response error_response(Visit& visit, const Error& error, int status) {
  const bool is_api = is_for_api(visit.request);
  Response response =
      is_api ? json_response(json_of(cli::with_terminal_hint(error))) : error_page(visit, error);
  response.status = status;
  if (error.code() == Code::kUnauthenticated) {
    response.headers["WWW-Authenticate"] = "Bearer";
  }
  if (status == http_status(Code::kUnavailable)) {
    // A page reloads itself, unless it is the answer to a form.
    const bool reloads = !is_api && visit.request.method != "POST";
    response.headers[reloads ? "Refresh" : "Retry-After"] = "3";
  }
  return response;
}

// Guards against cross-site request forgery. A browser sends its cookie even with a request that
// another site made it send, so a change must also carry the token from one of our own pages.
void check_not_forged(Visit& visit, const Route& route) {
  const Request& request = visit.request;
  const std::string given =
      request.csrf_token.empty() ? parameter(request.form, "csrf") : request.csrf_token;
  const bool relies_on_cookie =
      request.bearer.empty() && !request.cookie.empty() && route.pattern != "login";
  if (request.is_cross_site || (relies_on_cookie && sha256(given) != sha256(visit.csrf_token()))) {
    throw Error(Code::kForbidden, "that request did not come from a current page of this site", "",
                "load the page anew, and try again");
  }
}

Response run_route(Visit& visit, const Route& route) {
  Request& request = visit.request;
  if (route.method != "GET") {
    if (!route.reads_body) {
      const auto slot = is_for_api(request) && request.length > 0 ? visit.transfer_slot() : nullptr;
      read_form(request);
    }
    check_not_forged(visit, route);
  }
  Response response;
  if (const auto* page = std::get_if<Route::Page>(&route.handler)) {
    response = (*page)(visit);
  } else if (const nymph::Value result = std::get<Route::Action>(route.handler)(visit);
             is_for_api(request)) {
    response = json_response(result);
    response.status = route.status;
  } else {
    response = redirect(visit.field("next"));
  }
  if (!visit.next_page.empty()) {
    response.headers["Link"] = fmt::format("<{}>; rel=\"next\"", visit.next_page);
  }
  return response;
}

Response dispatch(Visit& visit) {
  const Request& request = visit.request;
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string allowed;
  for (const Route& route : routes()) {
    std::optional<Parameters> fields = match_route(route.pattern, request.segments);
    if (fields && route.method == method) {
      visit.route_fields = std::move(*fields);
      const auto run = [&] { return run_route(visit, route); };
      const bool is_cacheable = method == "GET" && route.pattern.starts_with("c/");
      return is_cacheable ? visit.site.pages.answer(visit, run) : run();
    }
    if (fields) {
      allowed += (allowed.empty() ? "" : ", ") + std::string(route.method);
    }
  }
  if (allowed.empty()) {
    visit.account();
    throw no_such_page();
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
      // The original message names the server's socket, which is of no use to a visitor.
      error = Error(error.code(), "the FLR server does not answer", "", "try again in a moment");
    }
    return error_response(visit, error, http_status(error.code()));
  }
}

}  // namespace flr::web
