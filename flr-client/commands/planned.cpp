#include "flr-client/commands/commands.h"
#include "flr-client/commands/comment_scope.h"
#include "flr-client/ui/output.h"
#include "lib/base/text.h"
#include "lib/cli/waiting.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

int run_planned(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const CommentScope scope(copy, arguments);
  scope.require_paths();
  const auto plans = cli::all_pages(scope.session, api::ListPlans{scope.revision, scope.paths});
  if (arguments.has("json")) {
    const nymph::Struct counts{{"planned", plans.total}, {"written", plans.written}};
    print_json(arguments.has("count") ? api::Value(counts) : api::Value(json_of(plans.items)));
    return 0;
  }
  start_pager();
  for (const api::PlanInfo& plan :
       arguments.has("count") ? std::vector<api::PlanInfo>() : plans.items) {
    say("{}:{}: {}  {}", copy.shown(plan.path), plan.line, printable(plan.name),
        paint(Colour::kDim, fmt::format("[since revision {}]", plan.since)));
  }
  say("{} of {} once planned {} written.", plans.written,
      count_of(plans.written + plans.total, "function"),
      plans.written == 1 || plans.written + plans.total == 1 ? "is" : "are");
  return 0;
}

}  // namespace

cli::Command planned_command() {
  return {.name = "planned",
          .words = "[PATH...]",
          .summary = "List the functions that are still only comments",
          .details =
              "Shows the head of the branch, or REV. A comment line 'no-op' in its body marks one "
              "that is meant to do nothing.",
          .options = {{"count", 0, "", "only how many are planned, and how many written"},
                      kPathOption,
                      kRevisionOption,
                      kJsonOption},
          .examples = {"flr planned src"},
          .run = run_planned};
}

}  // namespace flr::client
