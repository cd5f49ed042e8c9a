#include "flr-client/operations/rejoin.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/rejoin.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/branch_calls.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

// A branch that was made after the backup is gone with its commits.
void restore_branch(WorkingCopy& copy) {
  Position at = copy.position();
  if (remote::find_branch_head(copy.server().session(), at.branch)) {
    return;
  }
  // If no revision is known to be shared, the default branch is the only place to start from.
  const api::Resolve::Reply usual = copy.server().call(api::Resolve{});
  const std::uint64_t start = at.shown() != 0 ? at.shown() : usual.revision.number;
  if (start != 0) {
    copy.server().call(api::CreateRef{.name = at.branch, .revision = start});
    copy.warn(fmt::format("the server had no branch {}, so it was made anew, at revision {}",
                          quote(at.branch), start));
    return;
  }
  copy.warn(
      fmt::format("the server has no branch {} and no revision to start it from, so this working "
                  "copy is now on {}",
                  quote(at.branch), quote(usual.branch)));
  at.branch = usual.branch;
  copy.index().positions.set(at);
}

// Returns nullopt, and changes no file, while there are conflicts.
std::optional<MergeReport> go_to_head(WorkingCopy& copy) {
  restore_branch(copy);
  refresh_locks_and_rules(copy);
  const auto is_in_conflict = [](const FileState& file) { return bool(file.row.conflict); };
  if (std::ranges::any_of(copy.index().marked_rows(), is_in_conflict)) {
    return std::nullopt;
  }
  const auto head = resolve_target(copy, api::Resolve::head_of(copy.position().branch));
  Plan plan(copy, "rejoin");
  MergeReport report = plan_update(copy, plan, head);
  plan.apply(position_at(copy, head));
  copy.trim_originals();
  return report;
}

}  // namespace

RejoinResult rejoin(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kRejoin);
  const std::optional<Divergence> divergence = go_back_to_shared(copy);
  if (divergence && divergence->lost > 0 && !copy.position().view.is_everything()) {
    copy.warn(
        "this working copy has only a part of the collection, and so perhaps only a part of each "
        "lost commit; if a fuller one has them, commit from there first");
  }
  try {
    const std::optional<MergeReport> report = go_to_head(copy);
    return {conclude_merge(copy, report.value_or(MergeReport())), divergence, report.has_value()};
  } catch (const Error& error) {
    throw error.within("this working copy belongs to the server again, but is not at the head yet");
  }
}

}  // namespace flr::client::operations
