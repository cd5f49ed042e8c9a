// Logging in and out, and one's own password and tokens. The cookie holds an ordinary token, so the
// server alone decides who may do what.
#include <fmt/core.h>
#include <array>
#include <span>

#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kLoginSeconds = 14 * 24 * 60 * 60;

Response redirect_with_cookie(const Visit& visit, const std::string& token, std::uint64_t seconds) {
  Response response = redirect(visit.field("next"));
  response.headers["Set-Cookie"] =
      cookie_header(visit.request, kCookieName, url_escape(token), seconds);
  return response;
}

// A part of a User-Agent header, and the name that it stands for.
using AgentSign = std::pair<std::string_view, std::string_view>;

std::string_view first_match(std::string_view agent, std::span<const AgentSign> signs) {
  const auto found = std::ranges::find_if(signs, [&](const AgentSign& sign) {
    return agent.find(sign.first) != std::string_view::npos;
  });
  return found == signs.end() ? "" : found->second;
}

// Tells a user's logins apart, for example "dashboard in Firefox on Windows, from 10.0.0.7".
std::string login_label(const Request& request) {
  // The order matters, because each browser and system also claims to be those after it.
  static constexpr auto kBrowsers = std::to_array<AgentSign>({{"Edg", " in Edge"},
                                                              {"Firefox/", " in Firefox"},
                                                              {"Chrome/", " in Chrome"},
                                                              {"Safari/", " in Safari"}});
  static constexpr auto kSystems = std::to_array<AgentSign>({{"Windows", " on Windows"},
                                                             {"Android", " on Android"},
                                                             {"like Mac OS", " on iOS"},
                                                             {"Mac OS", " on macOS"},
                                                             {"Linux", " on Linux"}});
  return fmt::format("dashboard{}{}, from {}", first_match(request.user_agent, kBrowsers),
                     first_match(request.user_agent, kSystems), request.address);
}

}  // namespace

Response login_page(Visit& visit) {
  return visit.page("login", "Log in", {{"next", visit.field("next")}});
}

Response log_in(Visit& visit) {
  const api::Login call{.user = std::string(trim(visit.field("user"))),
                        .password = visit.field("password"),
                        .label = login_label(visit.request),
                        .lifetime = kLoginSeconds};
  const remote::Session anonymous(visit.site.server, {.visitor = visit.request.address});
  try {
    return redirect_with_cookie(visit, anonymous.call(call).token, kLoginSeconds);
  } catch (const Error& error) {
    const Code code = error.code();
    if (code != Code::kUnauthenticated && code != Code::kRateLimited && code != Code::kBusy) {
      throw;
    }
    Response response = visit.page("login", "Log in",
                                   {{"next", visit.field("next")},
                                    {"name", call.user},
                                    {"problem", problem_data(error, visit)}});
    response.status = http_status(error.code());
    return response;
  }
}

Response invitation_page(Visit& visit) {
  return page_with_filters(visit, "invitation", "Choose your password", {}, [&](Data& data) {
    data.set("name", visit.call(api::ReadInvitation{visit.trimmed("code")}).user);
    data.set("code", visit.trimmed("code"));
    data.set("password_form", form_data(visit, "password"));
  });
}

Response accept_invitation(Visit& visit) {
  if (visit.field("again") != visit.field("password")) {
    throw Error(Code::kInvalid, "the two passwords differ", "", "type them again");
  }
  visit.route_fields["user"] =
      visit.call(api::AcceptInvitation{visit.field("code"), visit.field("password")}).user;
  visit.go_on_to("/");
  return log_in(visit);
}

Response log_out(Visit& visit) {
  if (!visit.account().user.empty()) {
    visit.call(api::Logout{});
  }
  return redirect_with_cookie(visit, "", 0);
}

Response account_page(Visit& visit) {
  visit.require_login();
  return visit.page("account", "Your account",
                    {{"tokens", rows_of(visit.call(api::ListTokens{}).tokens, token_row)},
                     {"token_form", form_data(visit, "token")},
                     {"profile_form", form_with_values(visit, "profile",
                                                       {{"full_name", visit.account().full_name},
                                                        {"email", visit.account().email}})},
                     {"password_form", form_data(visit, "password")}});
}

}  // namespace flr::web
