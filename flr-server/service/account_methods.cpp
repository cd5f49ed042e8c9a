// Users, their passwords and their tokens.
#include <fmt/core.h>

#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Every check of a password goes through here, so that none escapes the limit on guesses.
User check_password(const Caller& caller, const std::string& name, const std::string& password) {
  Site& site = caller.site;
  std::optional<User> user;
  site.login_limit.begin(name, caller.address());
  try {
    user = site.users.check_password(name, password);
  } catch (const Error&) {
    site.login_limit.take_back(name, caller.address(), false);
    throw;
  }
  if (!user) {
    // An unknown name stays out of the log: people type their password there by mistake.
    caller.audit("login-failed", site.users.find(name).value_or(User()).name);
    throw Error(Code::kUnauthenticated, "cannot log in", "the user name or the password is wrong",
                "try again, or ask the server's admin");
  }
  site.login_limit.take_back(name, caller.address(), true);
  return *user;
}

// The user that a call is about: the caller, or for a site admin anyone.
User subject_of(const Caller& caller, const std::string& name) {
  if (!name.empty() && name != caller.user->name && !caller.user->admin) {
    throw Error(Code::kForbidden, "only an admin of the server may do that for another user", "",
                "leave out the name to do it for yourself");
  }
  return caller.site.users.get(name.empty() ? caller.user->name : name);
}

api::NewToken login(const Caller& caller, api::Login& call) {
  Caller known = caller;
  known.visitor = call.visitor;
  known.user = check_password(known, call.user, call.password);
  api::NewToken reply{caller.site.tokens.create(*known.user, call.label, call.lifetime, true)};
  known.audit("login", call.label);
  return reply;
}

api::Done logout(const Caller& caller, api::Logout& /*call*/) {
  caller.site.tokens.revoke(caller.envelope.token);
  caller.audit("logout");
  return {};
}

api::WhoAmI::Reply who_am_i(const Caller& caller, api::WhoAmI& /*call*/) {
  return {caller.user->name, caller.user->admin};
}

api::Done add_user(const Caller& caller, api::AddUser& call) {
  caller.site.users.add(call.user, call.password, call.admin);
  caller.audit(call.admin ? "admin-added" : "user-added", call.user);
  return {};
}

api::ListUsers::Reply list_users(const Caller& caller, api::ListUsers& /*call*/) {
  return {caller.site.users.list()};
}

api::Done disable_user(const Caller& caller, api::DisableUser& call) {
  const User user = caller.site.users.get(call.user);
  caller.site.users.set_disabled(user, call.disabled);
  caller.audit(call.disabled ? "user-disabled" : "user-enabled", user.name);
  return {};
}

api::Done set_password(const Caller& caller, api::SetPassword& call) {
  // A token alone must not be enough to take over its own account for good.
  const User user = subject_of(caller, call.user);
  if (user.number == caller.user->number) {
    check_password(caller, user.name, call.old_password);
  }
  caller.site.users.set_password(user, call.password);
  caller.site.tokens.revoke_logins(user, caller.envelope.token);
  caller.site.login_limit.forget(user.name);
  caller.audit("password-changed", user.name);
  return {};
}

api::NewToken create_token(const Caller& caller, api::CreateToken& call) {
  // A token cannot make one that outlives it.
  if (const std::int64_t end = caller.user->token_expires; end != 0) {
    const auto left = static_cast<std::uint64_t>(std::max<std::int64_t>(end - now_seconds(), 1));
    call.lifetime = call.lifetime == 0 ? left : std::min(call.lifetime, left);
  }
  const User user = subject_of(caller, call.user);
  api::NewToken reply{caller.site.tokens.create(user, call.label, call.lifetime, false)};
  caller.audit("token-created", user.name);
  return reply;
}

api::ListTokens::Reply list_tokens(const Caller& caller, api::ListTokens& call) {
  const bool wants_all = call.everyone && caller.user->admin;
  return {caller.site.tokens.list(wants_all ? 0 : subject_of(caller, call.user).number)};
}

api::Done revoke_token(const Caller& caller, api::RevokeToken& call) {
  if (!caller.site.tokens.revoke(call.number, caller.user->admin ? 0 : caller.user->number)) {
    throw Error(Code::kNotFound,
                fmt::format("there is no token {} that you could revoke", call.number), "",
                "'token list' shows the numbers");
  }
  caller.audit("token-revoked", std::to_string(call.number));
  return {};
}

}  // namespace

void add_account_methods(Service& service) {
  service.add(login);
  service.add(logout);
  service.add(who_am_i);
  service.add(add_user);
  service.add(list_users);
  service.add(disable_user);
  service.add(set_password);
  service.add(create_token);
  service.add(list_tokens);
  service.add(revoke_token);
}

}  // namespace flr::server
