#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/comments.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

int run_planned(const cli::Arguments& arguments) {
  const auto plans =
      operations::list_plans(here(), comment_scope(arguments), arguments.has("written"));
  if (arguments.has("json")) {
    const nymph::Struct counts{{"planned", plans.planned}, {"written", plans.written}};
    print_json(arguments.has("count") ? api::Value(counts) : api::Value(json_of(plans.items)));
    return 0;
  }
  start_pager();
  for (const api::PlanInfo& plan :
       arguments.has("count") ? std::vector<api::PlanInfo>() : plans.items) {
    say("{}:{}: {}  {}", shown(plan.path), plan.line, printable(plan.full_name),
        paint(Colour::kDim,
              fmt::format("[{} revision {}]", arguments.has("written") ? "planned in" : "since",
                          plan.since)));
  }
  say("{} of {} once planned {} written.", plans.written,
      count_of(plans.written + plans.planned, "function"),
      plans.written == 1 || plans.written + plans.planned == 1 ? "is" : "are");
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
                      {"written", 0, "", "list those that were planned, and now have code"},
                      kPathOption,
                      kRevisionOption,
                      kJsonOption},
          .examples = {"flr planned src"},
          .run = run_planned};
}

}  // namespace flr::client
