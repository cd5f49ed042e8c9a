#include "fcgi/error_response.h"

#include "fcgi/forms.h"
#include "lib/cli/hints.h"
#include "lib/json/json.h"

namespace flr::web {
namespace {

// Messages start in lower case, or with a name whose letter case must stay. So they are no heading.
const char* heading_of(Code code) {
  switch (code) {
    case Code::kNotFound:
      return "Not found";
    case Code::kUnauthenticated:
    case Code::kForbidden:
      return "Not allowed";
    case Code::kIndexing:
    case Code::kBusy:
    case Code::kUnavailable:
      return "Not ready";
    default:
      return "That did not work";
  }
}

// Whether the page can have the collection's tabs.
bool can_open_collection(Visit& visit, const Error& error) {
  try {
    return error.code() != Code::kUnavailable && !visit.collection().empty() &&
           visit.opened().role != api::Role::kNone;
  } catch (const Error&) {
    return false;
  }
}

Response error_page(Visit& visit, const Error& error) {
  // A private collection looks absent, so whatever is not found may only need a login.
  const Code code = error.code();
  const bool has_tabs = can_open_collection(visit, error);
  const bool offers_login = !visit.is_known_user() && (code == Code::kUnauthenticated ||
                                                       (code == Code::kNotFound && !has_tabs));
  Data problem = problem_data(error, visit);
  if (offers_login) {
    problem.set("hint", "");
    problem.set("hint_link", "");
  }
  const bool is_form = visit.request.method == "POST";
  const Data data{{"error", std::move(problem)},
                  {"offers_login", offers_login},
                  {"back", is_form ? local_target(visit.field("next")) : "/"},
                  {"is_form", is_form},
                  {"unsent", is_form ? visit.field("text") : ""}};
  if (!has_tabs) {
    visit.route_fields.clear();
  }
  visit.next_page.clear();
  return visit.page("error", heading_of(code), data);
}

// What modules/upload.js shows.
Data error_for_script(const Visit& visit, const Error& error) {
  Data json = problem_data(error, visit);
  if (const std::string link = json.find("hint_link")->as<std::string>(); !link.empty()) {
    json.set("hint_link", visit.site.address.prefix + link);
  }
  if (error.details().reason == Reason::kUploadingOldVersion) {
    json.set("replace", error.details().names.at(0));
  }
  return json;
}

}  // namespace

Response json_response(const nymph::Value& value) {
  return {.type = "application/json", .body = to_json(value) + '\n'};
}

Response error_response(Visit& visit, const Error& error, int status) {
  const Request& request = visit.request;
  Response response;
  if (request.is_for_api()) {
    response = json_response(json_of(cli::with_terminal_hint(error)));
  } else if (request.is_from_script()) {
    response = json_response(error_for_script(visit, error));
  } else {
    response = error_page(visit, error);
  }
  response.status = status;
  if (error.code() == Code::kUnauthenticated) {
    response.headers["WWW-Authenticate"] = "Bearer";
  }
  if (status == http_status(Code::kUnavailable)) {
    // A page reloads itself, unless it is the answer to a form.
    const bool reloads = !request.is_for_api() && request.method != "POST";
    response.headers[reloads ? "Refresh" : "Retry-After"] = "3";
  }
  return response;
}

}  // namespace flr::web
