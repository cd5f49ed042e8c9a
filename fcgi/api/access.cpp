// The API routes for users, tokens and roles, and for creating a collection.
#include "fcgi/api/api.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::web {

Value post_collection(Visit& visit) {
  const std::string name(trim(visit.required("name")));
  visit.session_on(name).call(api::CreateCollection{visit.flag("public")});
  return Data{{"name", name}};
}

Value patch_collection(Visit& visit) {
  visit.call(api::SetPublic{visit.required_flag("public")});
  return Data();
}

Value get_roles(Visit& visit) {
  return json_of(visit.call(api::ListAccess{}));
}

Value put_role(Visit& visit) {
  const api::Grant grant{std::string(trim(visit.required("name"))),
                         api::role_to_grant(visit.required("role"), visit.path()), visit.path()};
  visit.call(grant);
  return json_of(grant);
}

Value delete_role(Visit& visit) {
  visit.call(api::Revoke{visit.required("name"), visit.path()});
  return Data();
}

Value get_account(Visit& visit) {
  visit.require_login();
  return Data{{"name", visit.account().user}, {"admin", visit.account().admin}};
}

Value put_password(Visit& visit) {
  if (visit.request.form.contains("again") && visit.field("again") != visit.field("password")) {
    throw Error(Code::kInvalid, "the two new passwords differ", "", "type them again");
  }
  visit.call(api::SetPassword{.old_password = visit.field("old_password"),
                              .password = visit.field("password")});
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
  return Data{
      {"token",
       visit.call(api::CreateToken{.label = visit.field("label"), .lifetime = lifetime}).token}};
}

Value delete_token(Visit& visit) {
  visit.call(api::RevokeToken{visit.number("number")});
  return Data();
}

Value get_users(Visit& visit) {
  return json_of(visit.call(api::ListUsers{}).users);
}

Value post_user(Visit& visit) {
  const std::string password = visit.field("password");
  const api::AddUser user{visit.required("name"),
                          password.empty() ? std::nullopt : std::optional(password),
                          visit.flag("admin")};
  visit.call(user);
  return json_of(api::UserInfo{user.user, user.admin});
}

Value patch_user(Visit& visit) {
  if (visit.field("disabled").empty()) {
    visit.call(
        api::SetPassword{.user = visit.required("name"), .password = visit.required("password")});
  } else {
    visit.call(api::DisableUser{visit.required("name"), visit.flag("disabled")});
  }
  return Data();
}

}  // namespace flr::web
