#include "fcgi/dispatch.h"

#include <fmt/core.h>

#include "fcgi/error_response.h"
#include "fcgi/forms.h"
#include "fcgi/path_prefix.h"
#include "fcgi/routes.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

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

// Guards against cross-site request forgery. A browser sends its cookie even with a request that
// another site made it send, so a change must also carry the token from one of our own pages.
void check_not_forged(Visit& visit, const Route& route) {
  const Request& request = visit.request;
  const std::string& origin = request.origin;
  if (!origin.empty() && origin != visit.site.address.origin &&
      !origin.ends_with("://" + request.host)) {
    throw Error(
        Code::kForbidden, "that request did not come from a current page of this site",
        fmt::format("it came from {}, and was sent to {}", quote(origin), quote(request.host)),
        "if the dashboard is behind a proxy, its admin must set url under [Dashboard] in "
        "config.ini to the address that you use");
  }
  const std::string given =
      request.csrf_token.empty() ? parameter(request.form, "csrf") : request.csrf_token;
  const bool relies_on_cookie =
      request.bearer.empty() && !request.cookie.empty() && route.pattern != "login";
  if (relies_on_cookie && sha256(given) != sha256(visit.csrf_token())) {
    throw Error(Code::kForbidden, "that request did not come from a current page of this site", "",
                "load the page anew, and try again");
  }
}

Response dispatch(Visit& visit);

Response run_handler(Visit& visit, const Route& route) {
  if (const auto* page = std::get_if<Route::Page>(&route.handler)) {
    return (*page)(visit);
  }
  const nymph::Value result = std::get<Route::Action>(route.handler)(visit);
  if (visit.request.is_for_api()) {
    Response response = json_response(result);
    response.status = route.status;
    return response;
  }
  Response response = redirect(visit.field("next"));
  send_confirmation(visit, response);
  return response;
}

// Renders the page that a refused form was on. Returns nullopt if that fails too.
std::optional<Response> page_with_refusal(const Visit& visit, const Error& error) {
  Request request = visit.request;
  request.method = "GET";
  request.target = local_target(visit.field("page"));
  request.segments.clear();
  request.form.clear();
  Visit again(visit.site, request);
  again.refusal = {problem_data(error, visit), visit.request.form};
  try {
    parse_target(request);
    Response response = dispatch(again);
    const bool is_page = response.status == 200 && response.type == Response().type;
    response.status = http_status(error.code());
    return is_page ? std::optional(std::move(response)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Response run_change(Visit& visit, const Route& route) {
  Request& request = visit.request;
  if (!route.reads_body) {
    const auto slot = request.is_for_api() && request.length > 0 ? visit.transfer_slot() : nullptr;
    read_form(request, request.length, route.max_form_bytes);
  }
  check_not_forged(visit, route);
  try {
    return run_handler(visit, route);
  } catch (const Error& error) {
    const bool is_form = !request.is_for_api() && request.form.contains("page");
    if (std::optional<Response> page = is_form ? page_with_refusal(visit, error) : std::nullopt) {
      return std::move(*page);
    }
    throw;
  }
}

Response run_route(Visit& visit, const Route& route) {
  Response response = route.method == "GET" ? run_handler(visit, route) : run_change(visit, route);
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
      const bool follows_form = visit.refusal || !request.confirmation.empty();
      const bool is_cacheable = method == "GET" && route.pattern.starts_with("c/") && !follows_form;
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

Response answer_from_root(const Site& site, Request& request) {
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

}  // namespace

Response answer(const Site& site, Request& request) {
  // Behind a proxy that ends TLS, the login's cookie must still be kept from plain HTTP.
  request.is_https |= request.origin == site.address.origin && request.origin.starts_with("https:");
  remove_prefix(site.address.prefix, request);
  Response response = answer_from_root(site, request);
  add_prefix(site.address.prefix, response);
  return response;
}

}  // namespace flr::web
