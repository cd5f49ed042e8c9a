#include <algorithm>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/locks.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

int run_locks(const cli::Arguments& arguments) {
  const auto locks =
      operations::list_locks(here(), {paths_of(arguments.words), arguments.has("mine")});
  if (arguments.has("json")) {
    print_json(json_of(locks));
    return 0;
  }
  std::ranges::for_each(locks, print_lock);
  if (locks.empty()) {
    say("There are no locks to show.");
  }
  return 0;
}

}  // namespace

cli::Command locks_command() {
  return {.name = "locks",
          .words = "[PATH...]",
          .summary = "List the locks, on all branches",
          .options = {{"mine", 0, "", "only your own"}, kJsonOption},
          .examples = {"flr locks boards"},
          .run = run_locks};
}

}  // namespace flr::client
