#include "flr-client/operations/switch_branch.h"

#include <fmt/core.h>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/branch_calls.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::client::operations {
namespace {

// Here a number means the branch of that name, if there is one.
api::Resolve::Reply resolve_as_branch(WorkingCopy& copy, const std::string& typed) {
  try {
    return resolve_target(copy, api::Resolve::head_of(typed));
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
  }
  return resolve_target(copy, revision_request(copy.position(), typed));
}

api::Resolve::Reply head_of(WorkingCopy& copy, const std::string& branch) {
  const std::string failure = "there is no branch " + quote(branch);
  try {
    api::Resolve::Reply target = resolve_as_branch(copy, branch);
    if (target.is_branch && !branch.empty()) {
      return target;
    }
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
    throw Error(Code::kNotFound, failure, "", {Reason::kSwitchingToNothing, {}, {branch}});
  }
  throw Error(Code::kNotFound, failure, "that names a tag or a revision",
              {Reason::kSwitchingToTag, {}, {branch}});
}

}  // namespace

MergeResult switch_branch(const Context& context, const SwitchRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_merge(copy, "switch");
  require_no_conflicts(copy, "switch");
  const Server& server = copy.server();
  if (request.create) {
    server.call(api::CreateRef{.name = request.branch, .revision = copy.position().shown()});
  }
  const api::Resolve::Reply head = head_of(copy, request.branch);

  follow_sight(copy);
  Plan plan(copy, "switch");
  MergeReport report = plan_update(copy, plan, head);
  if (!report.conflicts.empty()) {
    throw Error(Code::kConflict, "cannot switch to " + quote(head.branch),
                fmt::format("your uncommitted change to {} conflicts with that branch",
                            copy.quoted(report.conflicts.front())),
                {Reason::kSwitchConflicts, report.conflicts});
  }
  plan.apply(position_at(copy, head));
  copy.trim_originals();
  refresh_locks_and_rules(copy);
  return conclude_merge(copy, std::move(report));
}

}  // namespace flr::client::operations
