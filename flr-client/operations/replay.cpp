#include "flr-client/operations/replay.h"

#include <fmt/core.h>

#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/api/merge_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

api::Revision revision_to_replay(WorkingCopy& copy, const std::string& rev, const char* action) {
  require_no_merge(copy, action);
  require_no_conflicts(copy, action);
  follow_sight(copy);
  api::Revision revision = find_revision(copy, rev);
  if (revision.number == 0) {
    throw Error(Code::kInvalid, fmt::format("cannot {} revision 0", action),
                "it is the empty start", "name another");
  }
  if (revision.last_visible) {
    throw Error(Code::kInvalid, fmt::format("cannot {} revision {}", action, revision.number),
                "it changes nothing that you have access to", "name one that the history lists");
  }
  return revision;
}

}  // namespace

ReplayResult cherry_pick(const Context& context, const ReplayRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const api::Revision revision = revision_to_replay(copy, request.rev, "cherry-pick");
  const Replay replay{
      .command = "cherry-pick",
      .from = revision.first_parent(),
      .to = revision.number,
      .changes = remote::compare_for_merge(copy.server().session(), revision.first_parent(),
                                           revision.number),
      .label = fmt::format("revision {}", revision.number),
      .draft = fmt::format("{}\n\nPicked from revision {}, by {}.", trim(revision.message),
                           revision.number, revision.author.name),
      .is_pick = true};
  return {conclude_merge(copy, replay_changes(copy, replay)), revision.number};
}

ReplayResult back_out(const Context& context, const ReplayRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const api::Revision revision = revision_to_replay(copy, request.rev, "back out");
  const Replay replay{.command = "backout",
                      .from = revision.number,
                      .to = revision.first_parent(),
                      .changes = remote::compare_for_merge(copy.server().session(), revision.number,
                                                           revision.first_parent()),
                      .label = fmt::format("before revision {}", revision.number),
                      .draft = fmt::format("{}{}: {}", api::kBackoutDraft, revision.number,
                                           first_line(revision.message)),
                      .backs_out = revision.id};
  return {conclude_merge(copy, replay_changes(copy, replay)), revision.number};
}

}  // namespace flr::client::operations
