#include "flr-client/commands/commands.h"
#include "flr-client/operations/remove.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/printing.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_rm(const cli::Arguments& arguments) {
  const operations::RemoveRequest request{.paths = paths_of(arguments.words),
                                          .keep = arguments.has("keep"),
                                          .force = arguments.has("force")};
  print_states("deleted", operations::remove(here(), request));
  return 0;
}

}  // namespace

cli::Command rm_command() {
  return {.name = "rm",
          .words = "PATH...",
          .summary = "Delete files, and stop tracking them",
          .details = "The next commit records it. Untracked files in a folder stay.",
          .options = {{"keep", 0, "", "leave the files on the disk"},
                      {"force", 'f', "", "delete uncommitted content too"}},
          .examples = {"flr rm boards/old.brd"},
          .run = run_rm};
}

}  // namespace flr::client
