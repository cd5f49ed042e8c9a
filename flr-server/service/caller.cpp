#include "flr-server/service/caller.h"

#include <fmt/core.h>

#include "flr-server/log.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

std::optional<User> identify(Site& site, const std::string& token) {
  if (token.empty()) {
    return std::nullopt;
  }
  // Hashes are compared, so that the time taken says nothing about the token.
  if (sha256(token) == sha256(site.owner_token)) {
    return User{.name = "(server)", .admin = true};
  }
  std::optional<User> user = site.tokens.user_of(token);
  if (!user) {
    throw Error(Code::kUnauthenticated, "the server does not accept your token",
                "it is wrong, has expired or was revoked", {Reason::kNeedsLogin});
  }
  return user;
}

api::Role min_role(api::Need need) {
  switch (need) {
    case api::Need::kRead:
      return api::Role::kRead;
    case api::Need::kWrite:
      return api::Role::kWrite;
    case api::Need::kAdmin:
      return api::Role::kAdmin;
    default:
      return api::Role::kNone;
  }
}

}  // namespace

void Caller::require_login() const {
  if (!user) {
    throw Error(Code::kUnauthenticated, "you are not logged in", "", {Reason::kNeedsLogin});
  }
}

void Caller::audit(std::string_view event, std::string_view detail) const {
  // A call that needs no role could name any collection.
  const std::string collection = role == api::Role::kNone ? "" : envelope.collection;
  log_event(
      event,
      {{"user", name()}, {"from", address()}, {"collection", collection}, {"detail", detail}});
  site.audit.add({.user = name(),
                  .address = address(),
                  .event = std::string(event),
                  .collection = collection,
                  .detail = std::string(detail)});
}

Caller admit(Site& site, nymph::Peer& peer, api::Envelope envelope, api::Need need) {
  Caller caller{site, peer, std::move(envelope)};
  caller.user = identify(site, caller.envelope.token);
  if (caller.user) {
    peer.trust();
  } else if (need != api::Need::kNothing && need != api::Need::kRead) {
    caller.require_login();
  }
  if (need == api::Need::kSiteAdmin && !caller.user->admin) {
    throw Error(Code::kForbidden, "only an admin of the server may do that", "",
                "ask one to do it");
  }

  const api::Role needed = min_role(need);
  if (needed == api::Role::kNone) {
    return caller;
  }
  const std::string& name = caller.envelope.collection;
  caller.role = site.rights.role_of(caller.user, name);
  if (caller.role == api::Role::kNone || !site.collections.exists(name)) {
    throw Error(Code::kNotFound, "there is no collection " + quote(name),
                caller.user ? "it does not exist, or you have no access to it"
                            : "it does not exist, or it is private and you are not logged in",
                {caller.user ? Reason::kNoSuchCollection : Reason::kNeedsLogin});
  }
  const bool writes_somewhere =
      caller.role < needed && need == api::Need::kWrite && caller.write_rules().allow_anything();
  if (caller.role < needed && !writes_somewhere) {
    throw Error(Code::kForbidden,
                fmt::format("that needs the role '{}' in {}", name_of(needed), quote(name)),
                fmt::format("your role is '{}'", name_of(caller.role)),
                "ask an admin of the collection to grant it");
  }
  return caller;
}

}  // namespace flr::server
