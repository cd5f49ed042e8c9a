#include "flr-client/operations/update.h"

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
#include "lib/content/patch.h"

namespace flr::client::operations {
namespace {

bool has_revision(const Server& server, const std::string& branch, std::uint64_t revision) {
  try {
    const std::uint64_t head = server.call(api::Resolve::head_of(branch)).revision.number;
    return revision == 0 ||
           server.call(api::MergeBases{{head}, {revision}}).bases == std::vector{revision};
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
    return false;
  }
}

// A commit must land on a branch that has the revision it was made on, so the copy may change its
// branch too.
api::Resolve::Reply named_target(WorkingCopy& copy, const std::string& rev) {
  api::Resolve::Reply target = resolve_target(copy, revision_request(copy.position(), rev));
  const std::string own = copy.position().branch;
  const std::uint64_t number = target.revision.number;
  if (target.is_branch) {
    return target;
  }
  if (has_revision(copy.server(), own, number)) {
    target.branch = own;
  } else if (!has_revision(copy.server(), target.branch, number)) {
    target.branch = own;
    copy.warn(fmt::format("revision {} is not on {}, so nothing can be committed from here", number,
                          quote(own)),
              {Reason::kRevisionOffBranch});
  }
  return target;
}

UpdateResult preview_update(WorkingCopy& copy, const api::Resolve::Reply& target, bool is_there) {
  Plan plan(copy);
  plan.make_dry();
  MergeReport report = plan_update(copy, plan, target);
  report.taken = fold_renames(std::move(report.taken));
  Plan::Preview preview = plan.preview();
  return {{position_at(copy, target), std::move(report), std::move(preview.conflicts)},
          is_there,
          copy.position().branch,
          preview.bytes,
          preview.download_bytes};
}

}  // namespace

UpdateResult update(const Context& context, const UpdateRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_conflicts(copy, "update");
  const std::optional<std::string>& rev = request.rev;
  if (rev) {
    require_no_merge(copy, "go to another revision");
  }
  const std::string old_branch = copy.position().branch;
  const api::Resolve::Reply target =
      rev ? named_target(copy, *rev) : resolve_target(copy, api::Resolve::head_of(old_branch));
  const std::uint64_t number = target.revision.number;
  const bool changes_branch = target.branch != old_branch;

  const bool is_there = is_wholly_at(copy, number) && !changes_branch && !has_freed_names(copy);
  const bool has_new_sight = has_sight_changed(copy);
  if (request.dry_run) {
    if (has_new_sight) {
      copy.warn(
          "the folders that you have access to have changed, so an update also removes or fetches "
          "their files");
    }
    return preview_update(copy, target, is_there && !has_new_sight);
  }

  follow_sight(copy);
  refresh_locks_and_rules(copy);
  MergeReport report;
  if (!is_there || (number != 0 && !copy.index().lineage.contains(number))) {
    Plan plan(copy, "update");
    report = plan_update(copy, plan, target);
    plan.apply(position_at(copy, target));
  }
  copy.trim_originals();
  if (changes_branch) {
    refresh_locks_and_rules(copy);
  }
  return {conclude_merge(copy, std::move(report)), is_there && !has_new_sight, old_branch};
}

}  // namespace flr::client::operations
