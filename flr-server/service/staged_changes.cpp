#include "flr-server/service/staged_changes.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/service/limits.h"
#include "flr-server/service/peer_state.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxCommitChanges = 500'000;

// Needs the peer's state mutex. A new key discards the changes of the previous one.
StagedChanges& staged_for(nymph::Peer& peer, const std::string& key) {
  StagedChanges& staged = PeerState::of(peer).staged;
  if (staged.key != key) {
    staged = {key};
  }
  return staged;
}

}  // namespace

void add_staged(nymph::Peer& peer, const std::string& key, std::vector<Change> changes) {
  constexpr std::size_t kMaxTotalPathBytes = 100 << 20;
  check_page_size(changes.size(), "changes");
  const std::lock_guard lock(peer.state_mutex);
  StagedChanges& staged = staged_for(peer, key);
  for (Change& change : changes) {
    staged.path_bytes += change.path.size() + change.from.size();
    staged.changes.push_back(std::move(change));
  }
  if (staged.changes.size() >= kMaxCommitChanges || staged.path_bytes > kMaxTotalPathBytes) {
    staged = {};
    throw Error(Code::kTooLarge,
                fmt::format("one commit changes at most {} files", kMaxCommitChanges), "",
                "commit a few folders at a time");
  }
}

void take_staged(nymph::Peer& peer, const std::string& key, std::uint64_t count,
                 std::vector<Change>& changes) {
  check_page_size(changes.size(), "changes");
  const std::lock_guard lock(peer.state_mutex);
  std::vector<Change> staged = std::move(staged_for(peer, key).changes);
  PeerState::of(peer).staged = {};
  if (staged.size() != count) {
    throw Error(Code::kInvalid, "a part of the commit did not arrive on this connection", "",
                "commit again");
  }
  std::ranges::move(changes, std::back_inserter(staged));
  changes = std::move(staged);
}

}  // namespace flr::server
