#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/resolve.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/printing.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

using operations::Choice;

Choice chosen(const cli::Arguments& arguments) {
  const std::string side = arguments.one_of("mine", "theirs");
  if (side.empty()) {
    return arguments.has("follow") ? Choice::kFollow : Choice::kAsItIs;
  }
  if (arguments.has("follow")) {
    throw Error(Code::kUsage, fmt::format("--follow and --{} exclude each other", side));
  }
  return side == "mine" ? Choice::kMine : Choice::kTheirs;
}

int run_resolve(const cli::Arguments& arguments) {
  const Choice choice = chosen(arguments);
  const auto [resolved, new_conflicts] =
      operations::resolve(here(), {paths_of(arguments.words), choice, arguments.has("force")});
  print_states("resolved", resolved);
  if (!new_conflicts.empty()) {
    throw Error(Code::kConflict,
                "both sides changed the same lines of " + quote(shown(new_conflicts.front())), "",
                {Reason::kMarkedLines, new_conflicts});
  }
  return 0;
}

}  // namespace

cli::Command resolve_command() {
  return {.name = "resolve",
          .words = "PATH...",
          .summary = "Mark a conflict as settled",
          .details =
              "Accepts the file as it is now, or replaces the whole of it with one side's version.",
          .options = {{"mine", 0, "", "take your version"},
                      {"theirs", 0, "", "take their version"},
                      {"follow", 0, "", "the similar file is this one, renamed: merge into that"},
                      {"force", 'f', "", "accept a file that still has conflict markers"}},
          .examples = {"flr resolve src/motor.c", "flr resolve boards/main.brd --theirs"},
          .run = run_resolve};
}

}  // namespace flr::client
