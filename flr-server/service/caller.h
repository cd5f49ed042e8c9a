// Who is making a call, once it is known that they may.
#pragma once

#include "flr-server/service/site.h"
#include "lib/nymph/registry.h"
#include "lib/nymph/socket.h"

namespace flr::server {

struct Caller {
  Site& site;
  nymph::Peer& peer;
  api::Envelope envelope;
  std::optional<User> user;
  api::Role role = api::Role::kNone;

  std::string visitor;  // The address that the call claims to be made for.

  // Only for calls that need a role.
  [[nodiscard]] Collection& collection() const {
    return site.collections.open(envelope.collection);
  }
  [[nodiscard]] CommentIndex& comments() const { return site.comments.of(envelope.collection); }
  [[nodiscard]] Ancestry ancestry(std::uint64_t revision) const {
    return collection().read([&](Store& store) { return store.history.ancestry(revision); });
  }
  [[nodiscard]] Ancestry first_parents(std::uint64_t revision) const {
    return collection().read([&](Store& store) { return store.history.first_parents(revision); });
  }

  [[nodiscard]] std::string name() const { return user ? user->name : ""; }
  [[nodiscard]] WriteRules write_rules() const {
    return site.rights.write_rules(*user, envelope.collection);
  }

  // Where the call comes from. Only the dashboard, on the Unix socket, may speak for another.
  [[nodiscard]] std::string address() const {
    return peer.name() == nymph::kLocalPeer && !visitor.empty() ? visitor : peer.name();
  }

  // For a call that needs only to read, which anyone may in a public collection.
  void require_login() const;
  // Adds to the audit log, and to the server's.
  void audit(std::string_view event, std::string_view detail = {}) const;
};

// The one gate that every call passes. Throws kUnauthenticated, kForbidden, or kNotFound for a
// collection that is absent or hidden from the caller, alike.
Caller admit(Site& site, nymph::Peer& peer, api::Envelope envelope, api::Need need);

}  // namespace flr::server
