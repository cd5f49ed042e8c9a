#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/api/shelf_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"
#include "lib/nymph/value.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

int run_shelves(const cli::Arguments& arguments) {
  if (const auto name = arguments.value("delete")) {
    operations::call_server(here(), api::DeleteShelf{*name});
    if (arguments.has("json")) {
      print_json(nymph::Struct{{"name", *name}});
    } else {
      say("Deleted the shelf {}.", printable(*name));
    }
    return 0;
  }
  const auto shelves = operations::call_server(here(), api::ListShelves{}).shelves;
  if (arguments.has("json")) {
    print_json(json_of(shelves));
    return 0;
  }
  for (const api::ShelfInfo& shelf : shelves) {
    say("{:20} {}, {}, {} from revision {} of {}{}{}", printable(shelf.name), printable(shelf.user),
        age(shelf.created), count_of(shelf.files, "file"), shelf.revision, printable(shelf.branch),
        shelf.message.empty() ? "" : ": ", printable(first_line(shelf.message)));
  }
  if (shelves.empty()) {
    say("There are no shelves.");
  }
  return 0;
}

}  // namespace

cli::Command shelves_command() {
  return {
      .name = "shelves",
      .summary = "List everyone's shelves, or delete one",
      .options = {{"delete", 'd', "NAME", "delete this one; others' need an admin"}, kJsonOption},
      .examples = {"flr shelves --delete new-footprints"},
      .run = run_shelves};
}

}  // namespace flr::client
