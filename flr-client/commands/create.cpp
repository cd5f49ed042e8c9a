#include "flr-client/commands/commands.h"
#include "flr-client/remote/server.h"
#include "flr-client/ui/output.h"
#include "lib/api/account_calls.h"

namespace flr::client {
namespace {

int run_create(const cli::Arguments& arguments) {
  const remote::Url url = collection_url(arguments.word(0));
  Server(url).call(api::CreateCollection{arguments.has("public")});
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
