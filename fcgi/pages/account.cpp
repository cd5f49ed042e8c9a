// Logging in and out, and one's own password and tokens. The cookie holds an ordinary token, so the
// server alone decides who may do what.
#include <fmt/core.h>

#include "fcgi/api/api.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kLoginSeconds = 14 * 24 * 60 * 60;

Response redirect_with_cookie(const Visit& visit, const std::string& token, std::uint64_t seconds) {
  Response response = redirect(visit.field("next"));
  response.headers["Set-Cookie"] =
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", kCookieName,
                  url_escape(token), seconds, visit.request.is_https ? "; Secure" : "");
  return response;
}

Response render_account_page(Visit& visit, Data data) {
  visit.require_login();
  data.set("changed", visit.flag("changed"));
  data.set("tokens", rows_of(visit.call(api::ListTokens{}).tokens, [](const api::TokenInfo& token) {
             return Data{{"number", token.number},
                         {"label", token.label},
                         {"time", time_data(token.created)},
                         {"expires", token.expires == 0 ? "never" : local_time(token.expires)}};
           }));
  return visit.page("account", "Your account", std::move(data));
}

}  // namespace

Response login_page(Visit& visit) {
  return visit.page("login", "Log in", {{"next", visit.field("next")}});
}

Response log_in(Visit& visit) {
  const api::Login call{.user = std::string(trim(visit.field("user"))),
                        .password = visit.field("password"),
                        .label = "dashboard",
                        .lifetime = kLoginSeconds,
                        .visitor = visit.request.address};
  try {
    return redirect_with_cookie(visit, remote::Session(visit.site.server, {}).call(call).token,
                                kLoginSeconds);
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw;
    }
    Response response = visit.page(
        "login", "Log in",
        {{"next", visit.field("next")}, {"name", call.user}, {"problem", error.cause()}});
    response.status = http_status(error.code());
    return response;
  }
}

Response log_out(Visit& visit) {
  if (!visit.account().user.empty()) {
    visit.call(api::Logout{});
  }
  return redirect_with_cookie(visit, "", 0);
}

Response account_page(Visit& visit) {
  return render_account_page(visit, {});
}

// Unlike other forms, this one answers with a page and not a redirect, because a new token can be
// shown only once.
Response new_token_page(Visit& visit) {
  return render_account_page(visit, post_token(visit).as<Data>());
}

}  // namespace flr::web
