#include "flr-client/commands/commands.h"
#include "flr-client/commands/refs.h"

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
          .run = [](const cli::Arguments& arguments) { return run_ref_command(arguments, true); }};
}

}  // namespace flr::client
