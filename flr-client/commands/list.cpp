#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/account_calls.h"
#include "lib/base/named_enum.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

int run_list(const cli::Arguments& arguments) {
  const operations::ServerContext server = server_named(arguments.word(0));
  const auto collections = operations::call_server(server, api::ListCollections{}).collections;
  if (arguments.has("json")) {
    print_json(json_of(collections));
    return 0;
  }
  for (const api::CollectionInfo& collection : collections) {
    say("{:24} {:8} {:6} {}{}{}", printable(collection.name),
        collection.is_public ? "public" : "private", name_of(collection.role),
        count_of(collection.revisions, "revision"),
        collection.revisions > 0 ? ", the last " + age(collection.changed) : "",
        collection.is_archived ? ", archived" : "");
  }
  if (collections.empty()) {
    say("There is no collection that you can read. Log in, or run: flr create {}/NAME",
        server.url.server());
  }
  return 0;
}

}  // namespace

cli::Command list_command() {
  return {.name = "list",
          .words = "[URL]",
          .summary = "List the collections on a server",
          .details = "In a working copy, URL may be left out.",
          .options = {kJsonOption},
          .examples = {"flr list flr://127.0.0.1:4004"},
          .run = run_list};
}

}  // namespace flr::client
