#include "flr-client/operations/repair.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_repair(const cli::Arguments& arguments) {
  if (arguments.has("index")) {
    operations::repair_index(here());
    return 0;
  }
  const std::size_t healed = operations::repair_server(here());
  if (healed == 0) {
    say("The server's copies of what this working copy has are sound.");
  } else {
    say("Repaired {} on the server. 'flr-server verify' tells whether any damage is left.",
        count_of(healed, "object"));
  }
  return 0;
}

}  // namespace

cli::Command repair_command() {
  return {.name = "repair",
          .summary = "Heal the server's damaged content from this working copy",
          .details =
              "Has the server rehash everything that this working copy has, and sends "
              "what turns out to be damaged. Your files are not changed.",
          .options = {{"index", 0, "", "instead, rebuild this working copy's own index"}},
          .examples = {"flr repair"},
          .run = run_repair};
}

}  // namespace flr::client
