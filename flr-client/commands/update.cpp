#include "flr-client/workcopy/update.h"
#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

int run_update(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_conflicts(copy, "update");
  if (arguments.has("revision")) {
    require_no_merge(copy, "go to another revision");
  }
  const Position from = copy.position();
  const api::Revision target =
      copy.server()
          .call(api::Resolve{arguments.value("revision").value_or(from.branch),
                             !arguments.has("revision")})
          .revision;

  refresh_locks_and_rules(copy);
  MergeReport report;
  const bool is_there = is_wholly_at(copy, target.number);
  if (!is_there) {
    Plan plan(copy, "update");
    report = plan_update(copy, plan, target);
    plan.apply(position_at(copy, target, from.branch));
    copy.trim_originals();
  }
  const std::string headline =
      fmt::format("{} revision {} of {}.", is_there ? "Already at" : "Updated to", target.number,
                  printable(from.branch));
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

}  // namespace

cli::Command update_command() {
  return {.name = "update",
          .summary = "Fetch others' changes, and merge them with yours",
          .details =
              "Goes to the head of the branch, or to REV. Where both sides changed the same lines "
              "they are marked; of a binary file both versions are kept. The exit status is then "
              "1, and 'flr resolve' settles it.",
          .options = {kRevisionOption, kJsonOption},
          .examples = {"flr update", "flr update -r 12"},
          .run = run_update};
}

}  // namespace flr::client
