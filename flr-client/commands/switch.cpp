#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/switch_branch.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/merge_report.h"
#include "flr-client/workcopy/merge_result.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_switch(const cli::Arguments& arguments) {
  const MergeResult result =
      operations::switch_branch(here(), {arguments.word(0), arguments.has("create")});
  const std::string headline =
      fmt::format("Switched to {}, at revision {}.", printable(result.position.branch),
                  result.position.revision);
  report_merge(result, headline, arguments.has("json"));
  return 0;
}

}  // namespace

cli::Command switch_command() {
  return {.name = "switch",
          .words = "NAME",
          .summary = "Move to the head of another branch",
          .details = "Uncommitted changes come along. If one would conflict, nothing is changed.",
          .options = {{"create", 'c', "", "create the branch first"}, kJsonOption},
          .examples = {"flr switch rev-b"},
          .run = run_switch};
}

}  // namespace flr::client
