#include "flr-client/workcopy/update.h"
#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"

namespace flr::client {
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
  api::Resolve::Reply target = resolve_target(copy, {rev});
  const std::string own = copy.position().branch;
  const std::uint64_t number = target.revision.number;
  if (target.is_branch) {
    return target;
  }
  if (has_revision(copy.server(), own, number)) {
    target.branch = own;
  } else if (!has_revision(copy.server(), target.branch, number)) {
    target.branch = own;
    warn(fmt::format(
        "revision {} is not on {}, so nothing can be committed from here; to go on from "
        "it, run 'flr switch -c NAME'",
        number, quote(own)));
  }
  return target;
}

int run_update(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_conflicts(copy, "update");
  const std::optional<std::string> rev = arguments.value("revision");
  if (rev) {
    require_no_merge(copy, "go to another revision");
  }
  const std::string old_branch = copy.position().branch;
  const api::Resolve::Reply target =
      rev ? named_target(copy, *rev) : resolve_target(copy, api::Resolve::head_of(old_branch));
  const std::uint64_t number = target.revision.number;
  const bool changes_branch = target.branch != old_branch;

  refresh_locks_and_rules(copy);
  MergeReport report;
  const bool is_there = is_wholly_at(copy, number) && !changes_branch;
  if (!is_there || (number != 0 && !copy.index().has_in_lineage(number))) {
    Plan plan(copy, "update");
    report = plan_update(copy, plan, target);
    plan.apply(position_at(copy, target));
  }
  copy.trim_originals();
  std::string headline =
      fmt::format("{} revision {} of {}.", is_there ? "Already at" : "Updated to", number,
                  printable(target.branch));
  if (changes_branch) {
    refresh_locks_and_rules(copy);
    headline += fmt::format(" Commits now go to that branch; to go back: flr switch {}",
                            shell_word(old_branch));
  }
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

}  // namespace

cli::Command update_command() {
  return {.name = "update",
          .summary = "Fetch others' changes, and merge them with yours",
          .details =
              "Goes to the head of the branch, or to REV and a branch that has it. Where both "
              "sides changed the same lines "
              "they are marked; of a binary file both versions are kept. The exit status is then "
              "1, and 'flr resolve' settles it.",
          .options = {kRevisionOption, kJsonOption},
          .examples = {"flr update", "flr update -r 12"},
          .run = run_update};
}

}  // namespace flr::client
