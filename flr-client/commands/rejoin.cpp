#include "flr-client/workcopy/rejoin.h"

#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/update.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

std::string describe_parting(const std::optional<Parting>& parting) {
  if (!parting) {
    return "The server has all of this working copy's revisions.";
  }
  std::string text =
      parting->shared
          ? fmt::format("The server shares revision {} with this working copy, and lacks {} later.",
                        *parting->shared, parting->lost)
          : "It is not known which revision the server shares with this working copy, so each file "
            "that differs is a conflict.";
  if (parting->ended_merge) {
    text += " The merge that was under way is no longer recorded, but its changes stay.";
  }
  return text;
}

// A branch that was made after the backup is gone with its commits.
void restore_branch(WorkingCopy& copy) {
  const Position at = copy.position();
  const auto is_own = [&](const api::RefInfo& ref) { return !ref.is_tag && ref.name == at.branch; };
  if (std::ranges::none_of(remote::all_refs(copy.server().session()), is_own)) {
    copy.server().call(api::CreateRef{.name = at.branch, .revision = at.shown()});
    warn(fmt::format("the server had no branch {}, so it was made anew, at revision {}",
                     quote(at.branch), at.shown()));
  }
}

int run_rejoin(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRejoin);
  const std::optional<Parting> parting = go_back_to_shared(copy);
  std::string headline = describe_parting(parting);
  if (parting && parting->lost > 0 && !copy.position().view.is_everything()) {
    warn(
        "this working copy has only a part of the collection, and so perhaps only a part of each "
        "lost "
        "commit; if a fuller one has them, commit from there first");
  }
  MergeReport report;
  try {
    restore_branch(copy);
    refresh_locks_and_rules(copy);
    const auto is_in_conflict = [](const FileState& file) { return bool(file.row.conflict); };
    if (std::ranges::any_of(copy.index().marked_rows(), is_in_conflict)) {
      headline += "\nSettle the conflicts that you had, then run 'flr update'.";
    } else {
      const auto head = resolve_target(copy, api::Resolve::head_of(copy.position().branch));
      Plan plan(copy, "rejoin");
      report = plan_update(copy, plan, head);
      plan.apply(position_at(copy, head));
      copy.trim_originals();
      headline +=
          fmt::format("\nNow at revision {} of {}. 'flr status' shows what is yours to commit.",
                      head.revision.number, printable(head.branch));
    }
  } catch (const Error& error) {
    throw error.within("this working copy belongs to the server again, but is not at the head yet");
  }
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

}  // namespace

cli::Command rejoin_command() {
  return {
      .name = "rejoin",
      .summary = "Go on after the server was restored from a backup",
      .details =
          "Finds the newest revision that this working copy and the server share. What the lost "
          "commits changed, and your uncommitted work, is merged onto the head of the branch, "
          "for you to commit. Where the base is not known, a file that differs is a conflict.",
      .options = {kJsonOption},
      .examples = {"flr rejoin"},
      .run = run_rejoin};
}

}  // namespace flr::client
