// The API routes for users, their invitations and their tokens.
#include <fmt/core.h>
#include <algorithm>
#include "fcgi/api/api.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::web {

Value post_invitation(Visit& visit) {
  const api::Invite request{std::string(trim(visit.required("name"))), visit.flag("admin"),
                            visit.trimmed("full_name"), visit.trimmed("email"),
                            visit.flag("again")};
  if (!visit.field("password").empty()) {
    throw Error(Code::kInvalid, "an invited user chooses their own password", "",
                "leave the password empty");
  }
  const api::Invite::Reply made = visit.call(request);
  // The address by which the admin has come here is known to work.
  const std::string& origin = visit.request.origin;
  const std::string link = origin.empty() || !visit.site.address.origin.empty()
                               ? made.link
                               : origin + "/invitation?code=" + made.code;
  visit.confirmation = {
      fmt::format("Send this link to {} alone. With it, they can choose a password once, until {}.",
                  request.user, local_time(made.expires)),
      link};
  return json_of(api::Invite::Reply{made.code, link, made.expires});
}

Value get_account(Visit& visit) {
  visit.require_login();
  const auto& [name, admin, full_name, email] = visit.account();
  return Data{{"name", name},
              {"admin", admin},
              {"full_name", text_or_null(full_name)},
              {"email", text_or_null(email)}};
}

Value patch_account(Visit& visit) {
  visit.confirm("Your name and address are saved.");
  return json_of(visit.call(api::SetProfile{"", visit.given("full_name"), visit.given("email")}));
}

Value put_password(Visit& visit) {
  if (visit.request.form.contains("again") && visit.field("again") != visit.field("password")) {
    throw Error(Code::kInvalid, "the two new passwords differ", "", "type them again");
  }
  visit.call(api::SetPassword{.old_password = visit.field("old_password"),
                              .password = visit.field("password")});
  visit.confirm("Your password is changed, and your other logins have ended.");
  return Data();
}

Value get_tokens(Visit& visit) {
  return json_of(visit.call(api::ListTokens{}).tokens);
}

Value post_token(Visit& visit) {
  const std::string expires = visit.field("expires");
  const std::uint64_t lifetime = parse_duration(expires).value_or(0);
  if (lifetime == 0 && !expires.empty()) {
    throw Error(Code::kInvalid, quote(expires) + " is not a length of time", "",
                "write it as 45m, 12h or 30d");
  }
  api::CreateToken request{.label = visit.trimmed("label"), .lifetime = lifetime};
  request.limit.collection = visit.trimmed("collection");
  if (!visit.trimmed("role").empty()) {
    request.limit.role = parse_name<api::TokenRole>(visit.trimmed("role"));
  }
  if (!visit.request.is_for_api() || visit.request.form.contains("password")) {
    request.password = visit.required("password");
  }
  const api::NewToken made = visit.call(request);
  visit.confirmation = {"Copy your new token now; it is not shown again.", made.token};
  return Data{{"token", made.token},
              {"expires", made.expires == 0 ? Value() : Value(rfc3339(made.expires))}};
}

Value delete_token(Visit& visit) {
  visit.call(api::RevokeToken{visit.number("number")});
  visit.confirm("The token is revoked.");
  return Data();
}

Value get_users(Visit& visit) {
  return json_of(visit.call(api::ListUsers{}).users);
}

Value post_user(Visit& visit) {
  const std::string password = visit.field("password");
  const api::AddUser user{std::string(trim(visit.required("name"))),
                          password.empty() ? std::nullopt : std::optional(password),
                          visit.flag("admin"), visit.trimmed("full_name"), visit.trimmed("email")};
  visit.call(user);
  visit.confirm(fmt::format("Added {}.{}", user.user,
                            user.password ? "" : " They cannot log in until you set a password."));
  return json_of(api::UserInfo{user.user, user.admin, false, user.full_name, user.email});
}

Value patch_user(Visit& visit) {
  const std::string name = visit.required("name");
  if (visit.given("full_name") || visit.given("email")) {
    visit.call(api::SetProfile{name, visit.given("full_name"), visit.given("email")});
    visit.confirm(fmt::format("The name and address of {} are saved.", name));
    if (!visit.given("disabled") && !visit.given("password")) {
      return Data();
    }
  }
  if (visit.field("disabled").empty()) {
    visit.call(api::SetPassword{.user = name, .password = visit.required("password")});
    visit.confirm(fmt::format("The password of {} is set, and their logins have ended.", name));
  } else {
    visit.call(api::DisableUser{name, visit.flag("disabled")});
    visit.confirm(fmt::format("{} {}.", visit.flag("disabled") ? "Disabled" : "Enabled", name));
  }
  return Data();
}

}  // namespace flr::web
