#include "flr-client/operations/relocate.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/cli/command.h"
#include "lib/remote/url.h"

namespace flr::client {
namespace {

int run_relocate(const cli::Arguments& arguments) {
  const remote::Url url = collection_url(arguments.word(0));
  const operations::RelocateResult result = operations::relocate(here(), url);
  say("This working copy now uses {}.", url.text());
  if (result.needs_rejoin) {
    say("The server there lacks some of this copy's revisions, so run 'flr rejoin' next.");
  }
  return 0;
}

}  // namespace

cli::Command relocate_command() {
  return {.name = "relocate",
          .words = "URL",
          .summary = "Follow the collection to another address",
          .details =
              "For a server that has moved, or was restored elsewhere. It must have the "
              "same collection. Log in there first.",
          .examples = {"flr relocate flrs://flr.example.com/robot"},
          .run = run_relocate};
}

}  // namespace flr::client
