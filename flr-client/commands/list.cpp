#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

int run_list(const cli::Arguments& arguments) {
  const remote::Url url = named_or_own_url(arguments.word(0));
  const auto collections = Server(url).call(api::ListCollections{}).collections;
  if (arguments.has("json")) {
    print_json(json_of(collections));
    return 0;
  }
  for (const api::CollectionInfo& collection : collections) {
    say("{:24} {:8} {:6} {}{}", printable(collection.name),
        collection.is_public ? "public" : "private", name_of(collection.role),
        count_of(collection.revisions, "revision"),
        collection.revisions > 0 ? ", the last " + age(collection.changed) : "");
  }
  if (collections.empty()) {
    say("There is no collection that you can read. Log in, or run: flr create {}/NAME",
        url.server());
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
