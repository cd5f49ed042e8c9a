#include "flr-client/operations/revert.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_revert(const cli::Arguments& arguments) {
  const operations::RevertResult result = operations::revert(here(), {paths_of(arguments.words)});
  print_states("reverted", result.paths);
  if (result.ended_merge) {
    say("That also calls off the merge.");
  } else if (result.paths.empty()) {
    say("There is nothing to revert.");
  }
  return 0;
}

}  // namespace

cli::Command revert_command() {
  return {.name = "revert",
          .words = "PATH...",
          .summary = "Give up uncommitted changes",
          .details =
              "Edited, deleted and missing files go back to what you last updated to or committed. "
              "An added file stays on the disk, untracked. 'flr undo' brings the changes back.",
          .examples = {"flr revert src/motor.c"},
          .run = run_revert};
}

}  // namespace flr::client
