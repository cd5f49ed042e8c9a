#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/unlock.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "lib/api/lock_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_unlock(const cli::Arguments& arguments) {
  const operations::UnlockRequest request{.paths = paths_of(arguments.words),
                                          .force = arguments.has("force"),
                                          .reason = arguments.value("reason").value_or("")};
  const operations::UnlockResult result = operations::unlock(here(), request);

  for (const auto& [path, is_held_elsewhere] : result.not_held) {
    say("You hold no lock on {}{}.", quote(shown(path)),
        is_held_elsewhere ? " in this working copy" : "");
  }
  for (const api::LockInfo& lock : result.broken) {
    print_state("broken", fmt::format("{}, which {} held", shown(lock.path), printable(lock.user)));
  }
  print_states("unlocked", result.released);
  return 0;
}

}  // namespace

cli::Command unlock_command() {
  return {
      .name = "unlock",
      .words = "PATH...",
      .summary = "Release locks",
      .details =
          "An admin can break somebody else's lock with --force. That goes into the audit log, "
          "and the holder is told.",
      .options = {{"force", 'f', "", "also your locks in other working copies, and others' locks"},
                  {"reason", 'm', "TEXT", "what the holder is told"}},
      .examples = {"flr unlock boards/main.brd"},
      .run = run_unlock};
}

}  // namespace flr::client
