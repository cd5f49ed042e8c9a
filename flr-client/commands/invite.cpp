#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/cli/admin_text.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

int run_invite(const cli::Arguments& arguments) {
  const operations::ServerContext server = server_of(arguments);
  const api::Invite request = cli::invitation_request(arguments);
  const api::Invite::Reply made = operations::call_server(server, request);
  if (arguments.has("json")) {
    print_json(json_of(made));
  } else {
    write_out(cli::invitation_text(request, made, server.url.server()));
  }
  return 0;
}

}  // namespace

cli::Command invite_command() {
  return {.name = "invite",
          .words = "NAME",
          .summary = "Add a user who chooses their own password",
          .details =
              "Only an admin of the server can. It prints a link, which lasts a week unless you "
              "give --expires.",
          .options = {cli::kAdminOption, cli::kFullNameOption, cli::kEmailOption,
                      cli::kExpiresOption, cli::kAgainOption, kUrlOption, kJsonOption},
          .examples = {"flr invite carol --full-name 'Carol Diaz'"},
          .run = run_invite};
}

}  // namespace flr::client
