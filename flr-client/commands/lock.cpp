#include "flr-client/operations/lock.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/printing.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_lock(const cli::Arguments& arguments) {
  const operations::LockRequest request{.paths = paths_of(arguments.words),
                                        .reason = arguments.value("reason").value_or(""),
                                        .force = arguments.has("force"),
                                        .take = arguments.has("take")};
  print_states("locked", operations::lock(here(), request));
  return 0;
}

}  // namespace

cli::Command lock_command() {
  return {.name = "lock",
          .words = "PATH...",
          .summary = "Reserve files, so that nobody else changes them",
          .details =
              "Takes all of the locks or none, for every branch at once. A lock is refused while "
              "your copy of the file is out of date, or another branch has a change to it that "
              "yours lacks. It belongs to this working copy, and committing the file there "
              "releases it.",
          .options = {{"reason", 'm', "TEXT", "what others are told"},
                      {"force", 'f', "", "lock it even if a newer version exists"},
                      {"take", 0, "", "take over your own lock from another working copy"}},
          .examples = {"flr lock boards/main.brd -m 'Rerouting the power plane'"},
          .run = run_lock};
}

}  // namespace flr::client
