#include "flr-client/commands/commands.h"
#include "flr-client/operations/accounts.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_logout(const cli::Arguments& arguments) {
  const operations::ServerContext server = server_named(arguments.word(0));
  say("{} {}.", operations::log_out(server) ? "Logged out of" : "You were not logged in to",
      server.url.server());
  return 0;
}

}  // namespace

cli::Command logout_command() {
  return {.name = "logout",
          .words = "[URL]",
          .summary = "Revoke and forget a saved login",
          .details = "In a working copy, URL may be left out.",
          .examples = {"flr logout flr://127.0.0.1:4004"},
          .run = run_logout};
}

}  // namespace flr::client
