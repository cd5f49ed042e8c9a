#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/account_calls.h"
#include "lib/cli/command.h"
#include "lib/cli/prompt.h"

namespace flr::client {
namespace {

int run_passwd(const cli::Arguments& arguments) {
  // Nobody should type passwords for a server that is down, or without being logged in.
  const operations::ServerContext server = server_named(arguments.word(0));
  operations::call_server(server, api::WhoAmI{});

  api::SetPassword request;
  request.old_password = cli::read_password(arguments.has("password-stdin"), false);
  request.password = cli::read_password(arguments.has("password-stdin"), true);
  operations::call_server(server, request);
  say("Changed your password, and ended your other logins.");
  return 0;
}

}  // namespace

cli::Command passwd_command() {
  return {.name = "passwd",
          .words = "[URL]",
          .summary = "Change your password",
          .details = "In a working copy, URL may be left out.",
          .options = {{"password-stdin", 0, "", "read the old and the new one, a line each"}},
          .examples = {"flr passwd"},
          .run = run_passwd};
}

}  // namespace flr::client
