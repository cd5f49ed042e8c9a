// `flr cherry-pick` and `flr backout`: one revision's changes, forward or backward.
#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/workcopy/merge.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

api::Revision revision_to_replay(WorkingCopy& copy, const std::string& rev, const char* action) {
  require_no_merge(copy, action);
  require_no_conflicts(copy, action);
  api::Revision revision = copy.server().call(api::Resolve{rev}).revision;
  if (revision.number == 0) {
    throw Error(Code::kInvalid, fmt::format("cannot {} revision 0", action),
                "it is the empty start", "name another");
  }
  return revision;
}

int finish_replay(WorkingCopy& copy, const cli::Arguments& arguments, const Replay& replay,
                  const std::string& done) {
  MergeReport report = replay_changes(copy, replay);
  const std::string headline = report.is_empty()
                                   ? "That changes nothing here."
                                   : done + " in your files; 'flr commit' records it.";
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

int run_cherry_pick(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const api::Revision revision = revision_to_replay(copy, arguments.word(0), "cherry-pick");
  const Replay replay{
      .command = "cherry-pick",
      .from = revision.first_parent(),
      .changes = remote::compare_for_merge(copy.server().session(), revision.first_parent(),
                                           revision.number),
      .label = fmt::format("revision {}", revision.number),
      .draft = fmt::format("{}\n\nPicked from revision {}, by {}.", trim(revision.message),
                           revision.number, revision.author.name),
      .is_pick = true};
  return finish_replay(copy, arguments, replay, "Repeated " + replay.label);
}

int run_backout(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const api::Revision revision = revision_to_replay(copy, arguments.word(0), "back out");
  const Replay replay{.command = "backout",
                      .from = revision.number,
                      .changes = remote::compare_for_merge(copy.server().session(), revision.number,
                                                           revision.first_parent()),
                      .label = fmt::format("before revision {}", revision.number),
                      .draft = fmt::format("{}{}: {}", api::kBackoutDraft, revision.number,
                                           first_line(revision.message)),
                      .backs_out = revision.id};
  return finish_replay(copy, arguments, replay,
                       fmt::format("Backed out revision {}", revision.number));
}

}  // namespace

cli::Command cherry_pick_command() {
  return {.name = "cherry-pick",
          .words = "REV",
          .summary = "Repeat one revision's changes in your files",
          .details =
              "The result stays uncommitted, with a message drafted. Of a merge, it takes the "
              "changes against the first parent.",
          .options = {kJsonOption},
          .examples = {"flr cherry-pick 42"},
          .run = run_cherry_pick};
}

cli::Command backout_command() {
  return {.name = "backout",
          .words = "REV",
          .summary = "Take one revision's changes back out of your files",
          .details =
              "The result stays uncommitted, with a message drafted. Later changes are kept, and "
              "history is not rewritten.",
          .options = {kJsonOption},
          .examples = {"flr backout 42"},
          .run = run_backout};
}

}  // namespace flr::client
