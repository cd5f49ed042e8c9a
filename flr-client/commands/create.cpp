#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/account_calls.h"
#include "lib/cli/command.h"
#include "lib/remote/url.h"

namespace flr::client {
namespace {

int run_create(const cli::Arguments& arguments) {
  const remote::Url url = collection_url(arguments.word(0));
  operations::call_server(operations::ServerContext{url, terminal()},
                          api::CreateCollection{arguments.has("public")});
  say("Created the {} collection {}. Next: flr checkout {}",
      arguments.has("public") ? "public" : "private", url.collection, url.text());
  return 0;
}

}  // namespace

cli::Command create_command() {
  return {.name = "create",
          .words = "URL",
          .summary = "Create a collection",
          .details = "Only an admin of the server can.",
          .options = {{"public", 0, "", "let anyone read it, without logging in"}},
          .examples = {"flr create flr://127.0.0.1:4004/robot"},
          .run = run_create};
}

}  // namespace flr::client
