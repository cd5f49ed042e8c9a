#include "flr-client/commands/commands.h"
#include "flr-client/ui/diff_view.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

int run_show(const cli::Arguments& arguments) {
  const comments::Part part = part_asked_for(arguments);
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::string own = std::to_string(copy.position().shown());
  const Server& server = copy.server();
  copy.unlock();
  const std::string rev =
      arguments.words.empty() ? arguments.value("revision").value_or(own) : arguments.word(0);
  const api::Revision revision = server.call(api::Resolve{rev}).revision;
  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no revision to show", "revision 0 is the empty start",
                "commit something first, or name another");
  }
  Changes changes = changes_in(server, revision);

  if (arguments.has("json")) {
    nymph::Struct json = json_of(revision);
    json.set("changes", changes_json(copy, std::move(changes), part));
    print_json(json);
    return 0;
  }
  start_pager();
  print_revision(revision);
  say("");
  show_changes(copy, std::move(changes), arguments);
  return 0;
}

}  // namespace

cli::Command show_command() {
  return {.name = "show",
          .words = "[REV]",
          .summary = "Show a revision and its changes",
          .details =
              "Without REV, the one that this working copy is at. A merge is compared with its "
              "first parent.",
          .options = {{"revision", 'r', "REV", "the same as REV"},
                      {"summary", 's', "", "only name the files"},
                      kCommentsOption,
                      kCodeOption,
                      kJsonOption},
          .examples = {"flr show 12"},
          .run = run_show};
}

}  // namespace flr::client
