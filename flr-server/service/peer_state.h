// What the server remembers about one connection.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lib/content/entry.h"
#include "lib/nymph/registry.h"

namespace flr::server {

// The changes that were sent ahead under one key; see staged_changes.h.
struct StagedChanges {
  std::string key;
  std::vector<Change> changes;
  std::size_t path_bytes = 0;
};

struct PeerState {
  StagedChanges staged;
  // The token that authenticate() made for this connection. It is revoked when the last copy of
  // this pointer is destroyed.
  std::shared_ptr<const std::string> token;

  // Creates the state on first use. The caller must hold the peer's state mutex.
  static PeerState& of(nymph::Peer& peer) {
    return peer.state.has_value() ? std::any_cast<PeerState&>(peer.state)
                                  : peer.state.emplace<PeerState>();
  }
};

}  // namespace flr::server
