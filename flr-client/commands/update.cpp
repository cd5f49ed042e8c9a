#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/update.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/merge_report.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_update(const cli::Arguments& arguments) {
  const operations::UpdateResult result = operations::update(here(), {arguments.value("revision")});
  std::string headline =
      fmt::format("{} revision {} of {}.", result.was_there ? "Already at" : "Updated to",
                  result.position.revision, printable(result.position.branch));
  if (result.position.branch != result.old_branch) {
    headline +=
        " Commits now go to that branch; to go back: flr switch " + shell_word(result.old_branch);
  }
  report_merge(result, headline, arguments.has("json"));
  return 0;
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
