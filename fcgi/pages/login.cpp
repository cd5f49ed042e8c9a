// Logging in and out. The cookie holds an ordinary token, so the server alone decides who may do
// what.
#include <fmt/core.h>

#include "fcgi/pages/pages.h"
#include "lib/api/account_calls.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kLoginSeconds = 14 * 24 * 60 * 60;

// Only a page of this site, so that a link cannot send people elsewhere after they log in.
std::string local_target(const std::string& wanted) {
  const bool is_plain = is_ascii(wanted) && printable(wanted) == wanted &&
                        wanted.find_first_of("\\ ") == std::string::npos;
  const bool is_page = wanted.starts_with("/c/");
  return is_plain && is_page ? wanted : "/";
}

Response redirect_with_cookie(const Visit& visit, const std::string& token, std::uint64_t seconds) {
  Response response = redirect(local_target(parameter(visit.request.form, "next")));
  response.headers["Set-Cookie"] =
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", kCookieName,
                  url_escape(token), seconds, visit.request.is_https ? "; Secure" : "");
  return response;
}

}  // namespace

Response login_page(Visit& visit) {
  return visit.page("login", "Log in", {{"next", visit.query("next")}});
}

Response log_in(Visit& visit) {
  const Parameters& form = visit.request.form;
  const api::Login call{.user = std::string(trim(parameter(form, "user"))),
                        .password = parameter(form, "password"),
                        .label = "dashboard",
                        .lifetime = kLoginSeconds,
                        .visitor = visit.request.address};
  try {
    const std::string token = api::Session(visit.site.server, {}).call(call).token;
    return redirect_with_cookie(visit, token, kLoginSeconds);
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw;
    }
    Response response = visit.page(
        "login", "Log in",
        {{"next", parameter(form, "next")}, {"name", call.user}, {"problem", error.cause()}});
    response.status = http_status(error.code());
    return response;
  }
}

Response log_out(Visit& visit) {
  if (!visit.user().empty()) {
    visit.session().call(api::Logout{});
  }
  return redirect_with_cookie(visit, "", 0);
}

}  // namespace flr::web
