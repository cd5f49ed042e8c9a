#include "flr-server/log.h"
#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"

namespace flr::server {
namespace {

api::NewToken login(const Caller& caller, api::Login& call) {
  Caller known = caller;
  known.user = caller.site.users.check_password(call.user, call.password);
  if (!known.user) {
    // The name stays out of the log: people type their password there by mistake.
    caller.audit("login-failed");
    throw Error(Code::kUnauthenticated, "cannot log in", "the user name or the password is wrong",
                "try again, or ask the server's admin");
  }
  api::NewToken reply{caller.site.tokens.create(*known.user, call.label, call.lifetime)};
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

// The user that a call is about: the caller, or for a site admin anyone.
User subject_of(const Caller& caller, const std::string& name) {
  if (!name.empty() && name != caller.user->name && !caller.user->admin) {
    throw Error(Code::kForbidden, "only an admin of the server may do that for another user", "",
                "leave out the name to do it for yourself");
  }
  return caller.site.users.get(name.empty() ? caller.user->name : name);
}

api::NewToken create_token(const Caller& caller, api::CreateToken& call) {
  const User user = subject_of(caller, call.user);
  api::NewToken reply{caller.site.tokens.create(user, call.label, call.lifetime)};
  caller.audit("token-created", user.name);
  return reply;
}

api::ListCollections::Reply list_collections(const Caller& caller, api::ListCollections& /*call*/) {
  Site& site = caller.site;
  api::ListCollections::Reply reply;
  for (const std::string& name : site.collections.names()) {
    const api::Role role = site.rights.role_of(caller.user, name);
    if (role == api::Role::kNone) {
      continue;
    }
    api::CollectionInfo info{name, site.rights.is_public(name), std::string(role_name(role))};
    try {
      site.collections.open(name).read([&](Store& store) {
        info.revisions = store.history.count();
        info.changed = store.history.revision(info.revisions).committer.time;
      });
    } catch (const Error& error) {
      // One unreadable file must not hide the others. Using it shows the reason.
      log_event("collection-unreadable", {{"collection", name}, {"error", error.cause()}});
    }
    reply.collections.push_back(std::move(info));
  }
  return reply;
}

api::Done create_collection(const Caller& caller, api::CreateCollection& call) {
  const std::string& name = caller.envelope.collection;
  caller.site.collections.create(name, [&] { caller.site.rights.reset(name, call.is_public); });
  caller.audit("collection-created", call.is_public ? "public" : "private");
  return {};
}

}  // namespace

void add_account_methods(Service& service) {
  service.add(login);
  service.add(logout);
  service.add(who_am_i);
  service.add(add_user);
  service.add(create_token);
  service.add(list_collections);
  service.add(create_collection);
}

}  // namespace flr::server
