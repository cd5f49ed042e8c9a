// Users, their passwords and their tokens.
#include <fmt/core.h>

#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Every check of a password goes through here, so that none escapes the limit on guesses.
std::optional<User> check_password(const Caller& caller, const std::string& name,
                                   const std::string& password) {
  Accounts& accounts = caller.accounts();
  std::optional<User> user;
  accounts.login_limit.begin_attempt(name, caller.address());
  try {
    const std::optional<User> known = accounts.users.find(name);
    const bool is_for_directory =
        accounts.directory && (!known || accounts.users.info(*known).from_directory);
    user = is_for_directory ? accounts.directory->check_password(name, password)
                            : accounts.users.check_password(name, password);
  } catch (const Error&) {
    accounts.login_limit.cancel_attempt(name, caller.address(), false);
    throw;
  }
  if (!user) {
    // An unknown name stays out of the log: people type their password there by mistake.
    caller.audit(AuditEvent::kLoginFailed, accounts.users.find(name).value_or(User()).name);
    return std::nullopt;
  }
  accounts.login_limit.cancel_attempt(name, caller.address(), true);
  return user;
}

// For what a token alone must not be enough to do. `failure` says what that was.
void confirm_own_password(const Caller& caller, const std::string& password, const char* failure) {
  if (!check_password(caller, caller.name(), password)) {
    throw Error(Code::kUnauthenticated, failure, "the current password that you typed is wrong",
                "type it again, or ask an admin of the server to set a new one");
  }
}

api::NewToken new_token(const Caller& caller, const User& user, const std::string& label,
                        std::uint64_t lifetime, TokenOrigin origin,
                        const api::TokenLimit& limit = {}) {
  api::NewToken reply{caller.accounts().tokens.create(user, label, lifetime, origin, limit)};
  reply.expires = lifetime == 0 ? 0 : now_seconds() + static_cast<std::int64_t>(lifetime);
  return reply;
}

// The user that a call is about: the caller, or for a site admin anyone.
User target_user(const Caller& caller, const std::string& name) {
  if (!name.empty() && name != caller.user->name && !caller.user->admin) {
    throw Error(Code::kForbidden, "only an admin of the server may do that for another user", "",
                "leave out the name to do it for yourself");
  }
  return caller.accounts().users.get(name.empty() ? caller.user->name : name);
}

api::NewToken login(const Caller& caller, api::Login& call) {
  Caller known = caller;
  known.user = check_password(known, call.user, call.password);
  if (!known.user) {
    throw Error(Code::kUnauthenticated, "cannot log in", "the user name or the password is wrong",
                "try again, or ask the server's admin");
  }
  api::NewToken reply =
      new_token(caller, *known.user, call.label, call.lifetime, TokenOrigin::kLogin);
  known.audit(AuditEvent::kLogin, call.label);
  return reply;
}

api::Done logout(const Caller& caller, api::Logout& /*call*/) {
  caller.accounts().tokens.revoke(caller.envelope.token);
  caller.audit(AuditEvent::kLogout);
  return {};
}

api::WhoAmI::Reply who_am_i(const Caller& caller, api::WhoAmI& /*call*/) {
  const api::UserInfo info = caller.accounts().users.info(*caller.user);
  return {info.name, info.admin && !caller.user->limit.is_set(), info.full_name, info.email};
}

api::UserInfo set_profile(const Caller& caller, api::SetProfile& call) {
  const User user = target_user(caller, call.user);
  caller.accounts().users.set_profile(user, call);
  caller.audit(AuditEvent::kProfileChanged, user.name);
  return caller.accounts().users.info(user);
}

api::Done add_user(const Caller& caller, api::AddUser& call) {
  caller.accounts().users.add(call);
  caller.audit(call.admin ? AuditEvent::kAdminAdded : AuditEvent::kUserAdded, call.user);
  return {};
}

api::ListUsers::Reply list_users(const Caller& caller, api::ListUsers& /*call*/) {
  return {caller.accounts().users.list()};
}

api::Done disable_user(const Caller& caller, api::DisableUser& call) {
  const User user = caller.accounts().users.get(call.user);
  const auto is_other_admin = [&](const api::UserInfo& other) {
    return other.admin && !other.disabled && other.name != user.name;
  };
  if (call.disabled && user.number == caller.user->number &&
      std::ranges::none_of(caller.accounts().users.list(), is_other_admin)) {
    throw Error(Code::kConflict, "you cannot disable your own account",
                "you are the server's only admin", "add another admin first");
  }
  caller.accounts().users.set_disabled(user, call.disabled);
  caller.audit(call.disabled ? AuditEvent::kUserDisabled : AuditEvent::kUserEnabled, user.name);
  return {};
}

api::Done set_password(const Caller& caller, api::SetPassword& call) {
  // A token alone must not be enough to take over its own account for good.
  const User user = target_user(caller, call.user);
  if (user.number == caller.user->number) {
    confirm_own_password(caller, call.old_password, "your password was not changed");
  }
  caller.accounts().users.set_password(user, call.password);
  caller.accounts().tokens.revoke_logins(user, caller.envelope.token);
  caller.accounts().login_limit.forget(user.name);
  caller.audit(AuditEvent::kPasswordChanged, user.name);
  return {};
}

api::UserInfo use_directory(const Caller& caller, api::UseDirectory& call) {
  Accounts& accounts = caller.accounts();
  const User user = accounts.users.get(call.user);
  if (accounts.users.info(user).from_directory == call.from_directory) {
    return accounts.users.info(user);
  }
  if (call.from_directory && (!accounts.directory || !accounts.directory->has(user.name))) {
    throw Error(Code::kInvalid, quote(user.name) + " could not log in through the directory",
                accounts.directory ? "it has nobody of that name"
                                   : "the server is not running with [LDAP] in its settings",
                "nothing was changed; see to that first");
  }
  accounts.tokens.revoke_logins(user, "");
  accounts.users.set_source(user,
                            call.from_directory ? UserSource::kDirectory : UserSource::kLocal);
  caller.audit(AuditEvent::kLoginSourceChanged,
               user.name + (call.from_directory ? " ldap" : " local"));
  if (call.from_directory) {
    accounts.directory->fetch(user.name);
  } else {
    accounts.groups.keep_as_local(user);
  }
  return accounts.users.info(accounts.users.get(user.name));
}

api::Invite::Reply invite(const Caller& caller, api::Invite& call) {
  constexpr std::uint64_t kDay = 24 * 60 * 60;
  if (call.lifetime > 90 * kDay) {
    throw Error(Code::kInvalid, "an invitation lasts at most 90 days", "", "shorten it");
  }
  Users& users = caller.accounts().users;
  // Whoever gets the link gets the account, so that must be no slip of the name.
  if (!call.again && users.find(call.user)) {
    throw Error(Code::kExists, "there already is a user " + quote(call.user), "",
                {Reason::kUserExists});
  }
  if (!call.again) {
    api::AddUser added{call.user, std::nullopt, call.admin, call.full_name, call.email};
    add_user(caller, added);
  }
  const User user = users.get(call.user);
  if (users.info(user).disabled) {
    throw Error(Code::kConflict, "cannot invite " + quote(user.name), "their account is disabled",
                "enable it first");
  }
  const auto expires =
      now_seconds() + static_cast<std::int64_t>(call.lifetime == 0 ? 7 * kDay : call.lifetime);
  const std::string code = users.invite(user, expires);
  caller.audit(AuditEvent::kUserInvited, user.name);
  const std::string& dashboard = caller.settings().dashboard_url;
  return {code, dashboard.empty() ? "" : dashboard + "/invitation?code=" + code, expires,
          caller.settings().client_url};
}

api::ReadInvitation::Reply read_invitation(const Caller& caller, api::ReadInvitation& call) {
  return {caller.accounts().users.invited_with(call.code).name};
}

api::ReadInvitation::Reply accept_invitation(const Caller& caller, api::AcceptInvitation& call) {
  caller.require_no_maintenance();
  Caller known = caller;
  known.user = caller.accounts().users.accept_invitation(call.code, call.password);
  caller.accounts().tokens.revoke_logins(*known.user, "");
  caller.accounts().login_limit.forget(known.name());
  known.audit(AuditEvent::kInvitationAccepted);
  return {known.name()};
}

// A token for a misspelt collection would fail only later, on some build machine.
void check_limit(const Caller& caller, const api::TokenLimit& limit) {
  if (limit.collection.empty()) {
    return;
  }
  const std::vector<api::CollectionInfo> readable = caller.readable_collections();
  if (std::ranges::find(readable, limit.collection, &api::CollectionInfo::name) == readable.end()) {
    throw Error(Code::kNotFound, "there is no collection " + quote(limit.collection),
                "it does not exist, or you have no access to it", {Reason::kNoSuchCollection});
  }
}

api::NewToken create_token(const Caller& caller, api::CreateToken& call) {
  check_limit(caller, call.limit);
  const User user = target_user(caller, call.user);
  std::uint64_t lifetime = call.lifetime;
  if (call.password) {
    confirm_own_password(caller, *call.password, "no token was made");
  } else if (const std::int64_t end = caller.user->token_expires; end != 0) {
    const auto left = static_cast<std::uint64_t>(std::max<std::int64_t>(end - now_seconds(), 1));
    lifetime = lifetime == 0 ? left : std::min(lifetime, left);
  }
  api::NewToken reply =
      new_token(caller, user, call.label, lifetime, TokenOrigin::kRequested, call.limit);
  reply.is_shortened = lifetime != call.lifetime;
  caller.audit(AuditEvent::kTokenCreated, user.name);
  return reply;
}

api::ListTokens::Reply list_tokens(const Caller& caller, api::ListTokens& call) {
  const bool wants_all = call.everyone && caller.user->admin;
  return {caller.accounts().tokens.list(wants_all ? 0 : target_user(caller, call.user).number)};
}

api::Done revoke_token(const Caller& caller, api::RevokeToken& call) {
  if (!caller.accounts().tokens.revoke(call.number, caller.user->admin ? 0 : caller.user->number)) {
    throw Error(Code::kNotFound,
                fmt::format("there is no token {} that you could revoke", call.number), "",
                {Reason::kNoSuchToken});
  }
  caller.audit(AuditEvent::kTokenRevoked, std::to_string(call.number));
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
  service.add(set_profile);
  service.add(use_directory);
  service.add(invite);
  service.add(read_invitation);
  service.add(accept_invitation);
}

}  // namespace flr::server
