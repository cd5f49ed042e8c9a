// Committing, and asking what became of a commit whose answer was lost.
#include "flr-server/log.h"
#include "flr-server/service/exposure.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/service/staged_changes.h"
#include "flr-server/store/commit.h"
#include "lib/content/patch.h"

namespace flr::server {
namespace {

api::Done stage_changes(const Caller& caller, api::StageChanges& call) {
  add_staged(caller.peer, call.key, std::move(call.changes));
  return {};
}

// Release 0.1.0 shows a server's hint as it is, and has no reviews.
api::Committed publish_for(const Caller& caller, api::Commit& call) {
  try {
    return publish_commit(caller.collection(), std::move(call), caller.name(),
                          caller.write_rules());
  } catch (const Error& error) {
    if (error.details().reason != Reason::kProtectedBranch || caller.envelope.client_level > 0) {
      throw;
    }
    throw Error(error.code(), error.what(), error.cause(),
                "upgrade flr, which can then open a review; your changes stay as they are");
  }
}

api::Committed commit(const Caller& caller, api::Commit& call) {
  take_staged(caller.peer, call.key, call.staged, call.changes);
  check_page_size(call.picks.size(), "picks");
  check_page_size(call.folders.size(), "empty folders");
  check_page_size(call.backs_out.size(), "revisions");
  const std::string branch = call.branch;
  const std::size_t files = fold_renames(call.changes).size();
  const std::optional<std::string> exposure = exposure_by(caller, call.changes);
  api::Committed outcome = publish_for(caller, call);
  if (exposure) {
    outcome.warnings.push_back(*exposure + "; tell an admin if it should be");
  }
  if (outcome.revision == 0) {
    return outcome;
  }
  caller.comments().wake();
  caller.notify_of_events();
  log_event(LogEvent::kCommit, {{"user", caller.name()},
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

void add_commit_methods(Service& service) {
  service.add(stage_changes);
  service.add(commit);
  service.add(settle);
}

}  // namespace flr::server
