#include "flr-client/commands/commands.h"
#include "flr-client/commands/refs.h"
#include "flr-client/operations/refs.h"
#include "lib/cli/command.h"

namespace flr::client {

cli::Command tag_command() {
  return {.name = "tag",
          .words = "[NAME]",
          .summary = "List, create or delete tags",
          .details =
              "A tag names this working copy's revision, or REV, for good. Only an admin can "
              "delete one.",
          .options = {kRevisionOption, {"delete", 'd', "", "delete it"}, kJsonOption},
          .examples = {"flr tag v1.0"},
          .run = [](const cli::Arguments& arguments) {
            return run_ref_command(arguments, operations::RefKind::kTag);
          }};
}

}  // namespace flr::client
