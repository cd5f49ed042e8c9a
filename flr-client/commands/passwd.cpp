#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/account_calls.h"
#include "lib/cli/prompt.h"

namespace flr::client {
namespace {

int run_passwd(const cli::Arguments& arguments) {
  const Server server(named_or_own_url(arguments.word(0)));
  server.call(api::WhoAmI{});
  api::SetPassword request;
  request.old_password = cli::read_password(arguments.has("password-stdin"), false);
  request.password = cli::read_password(arguments.has("password-stdin"), true);
  server.call(request);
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
