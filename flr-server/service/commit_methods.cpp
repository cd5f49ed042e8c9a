#include <fmt/core.h>

#include <algorithm>

#include "flr-server/log.h"
#include "flr-server/service/peer_state.h"
#include "flr-server/service/service.h"
#include "flr-server/store/commit.h"
#include "lib/content/patch.h"

namespace flr::server {
namespace {

// Needs the peer's state mutex. Starts afresh for a new key.
StagedChanges& staged_for(nymph::Peer& peer, const std::string& key) {
  StagedChanges& staged = PeerState::of(peer).staged;
  if (staged.key != key) {
    staged = {key};
  }
  return staged;
}

api::Done stage_changes(const Caller& caller, api::StageChanges& call) {
  constexpr std::size_t kMaxPathBytesInAll = 100 << 20;
  check_page_size(call.changes.size(), "changes");
  const std::lock_guard lock(caller.peer.state_mutex);
  StagedChanges& staged = staged_for(caller.peer, call.key);
  for (Change& change : call.changes) {
    staged.path_bytes += change.path.size() + change.from.size();
    staged.changes.push_back(std::move(change));
  }
  if (staged.changes.size() >= kMaxCommitChanges || staged.path_bytes > kMaxPathBytesInAll) {
    staged = {};
    throw Error(Code::kTooLarge,
                fmt::format("one commit changes at most {} files", kMaxCommitChanges), "",
                "commit a few folders at a time");
  }
  return {};
}

api::Committed commit(const Caller& caller, api::Commit& call) {
  take_staged(caller.peer, call.key, call.staged, call.changes);
  check_page_size(call.picks.size(), "picks");
  check_page_size(call.backs_out.size(), "revisions");
  const std::string branch = call.branch;
  const std::size_t files = fold_renames(call.changes).size();
  const api::Committed outcome =
      publish_commit(caller.collection(), std::move(call), caller.name(), caller.write_rules());
  if (outcome.revision == 0) {
    return outcome;
  }
  caller.comments().wake();
  caller.site.bell.ring();
  log_event("commit", {{"user", caller.name()},
                       {"collection", caller.envelope.collection},
                       {"branch", branch},
                       {"revision", std::to_string(outcome.revision)},
                       {"files", std::to_string(files)}});
  return outcome;
}

api::Committed settle(const Caller& caller, api::SettleCommit& call) {
  return settle_commit(caller.collection(), call.key);
}

}  // namespace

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

void add_commit_methods(Service& service) {
  service.add(stage_changes);
  service.add(commit);
  service.add(settle);
}

}  // namespace flr::server
