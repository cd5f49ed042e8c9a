#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {
namespace {

// It opens only the index, since finishing an earlier command's work may need the old address.
int run_relocate(const cli::Arguments& arguments) {
  const remote::Url url = collection_url(arguments.word(0));
  const std::filesystem::path root = WorkingCopy::find_root();
  const File lock = lock_working_copy(root);
  const std::unique_ptr<Index> index = open_index(root);
  const Position at = index->position();
  const api::Open::Reply reply =
      Server(url).call(api::Open{.known = at.shown(), .merging = at.merging});
  if (reply.uuid != index->setting("uuid")) {
    throw Error(Code::kConflict, "this working copy does not belong to " + url.text(),
                "the collection there is another one", "check the address");
  }
  index->set_setting("url", url.text());
  save_origin(root, *index);
  say("This working copy now uses {}.", url.text());
  if (lost_revision(reply, at)) {
    say("The server there lacks some of this copy's revisions, so run 'flr rejoin' next.");
  }
  return 0;
}

}  // namespace

cli::Command relocate_command() {
  return {.name = "relocate",
          .words = "URL",
          .summary = "Follow the collection to another address",
          .details =
              "For a server that has moved, or was restored elsewhere. It must have the "
              "same collection. Log in there first.",
          .examples = {"flr relocate flrs://flr.example.com/robot"},
          .run = run_relocate};
}

}  // namespace flr::client
