#include "flr-client/commands/commands.h"
#include "flr-client/operations/files.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_cat(const cli::Arguments& arguments) {
  operations::read_file(here(), {path_of(arguments.word(0)), arguments.value("revision")},
                        write_content);
  return 0;
}

}  // namespace

cli::Command cat_command() {
  return {.name = "cat",
          .words = "PATH",
          .summary = "Print a file as it was committed",
          .details =
              "Without REV, the version that this working copy started from. A pipe or file gets "
              "the exact bytes; on a terminal, control characters are escaped.",
          .options = {kRevisionOption},
          .examples = {"flr cat boards/main.brd -r 12 > old.brd"},
          .run = run_cat};
}

}  // namespace flr::client
