// `flr-server move` and `flr-server claim`: where the content is kept.
#include <fmt/format.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "flr-server/config.h"
#include "flr-server/storage/storage.h"
#include "lib/base/text.h"
#include "lib/cli/terminal_observer.h"
#include "lib/remote/waiting.h"

namespace flr::server {
namespace {

// "packs" stands for the place where [Storage] puts new packs.
api::Place destination(const cli::Arguments& arguments) {
  const std::string to = ascii_lower(arguments.required("to"));
  if (to == "packs") {
    const DataPaths folder(arguments.required("data"));
    const bool has_bucket = !Config::read_storage(folder.config()).bucket.url.empty();
    return has_bucket ? api::Place::kBucket : api::Place::kFolder;
  }
  if (const std::optional<api::Place> place = from_name<api::Place>(to)) {
    return *place;
  }
  throw Error(Code::kUsage, quote(to) + " is no place for content", "",
              "use --to with database, packs, folder or bucket");
}

int run_move(const cli::Arguments& arguments) {
  const api::Place to = destination(arguments);
  const AdminSession admin(arguments.required("data"));
  for (const std::string& name : admin.collections(arguments.words)) {
    cli::TerminalObserver terminal;
    const api::JobReport report =
        remote::run_job(admin.session(name), api::MoveContent{.to = to}, terminal);
    fmt::print("{}: its content is in the {}. Moved {}, {}.\n", name, name_of(to),
               count_of(report.objects, "pack"), human_bytes(report.bytes));
  }
  return 0;
}

int run_claim(const cli::Arguments& arguments) {
  const DataFolder folder = DataFolder::open(arguments.required("data"));
  Storage storage(folder);
  if (!storage.is_used()) {
    throw Error(Code::kInvalid, "there is nothing to claim", "config.ini has no [Storage]",
                "check --data");
  }
  storage.claim();
  fmt::print("The packs now belong to {}. Any other data folder can only read them.\n",
             quote(folder.root().string()));
  return 0;
}

}  // namespace

cli::Command move_command() {
  return {.name = "move",
          .words = "[COLLECTION...]",
          .summary = "Move content between the database, a folder and a bucket",
          .details =
              "Commits can go on meanwhile, and new content goes there too. [Storage] in "
              "config.ini must name the old place and the new. After an interruption, the same "
              "command goes on.",
          .options = {{"to", 0, "PLACE",
                       "database or packs; or, of the places for packs, folder or bucket"},
                      kDataOption},
          .examples = {"flr-server move --to packs --data /srv/flr"},
          .run = run_move};
}

cli::Command claim_command() {
  return {.name = "claim",
          .summary = "Take over the packs, after the data folder has moved",
          .details =
              "Only if the data folder that had them is gone for good: this one may then delete "
              "packs that the other still needs.",
          .options = {kDataOption},
          .examples = {"flr-server claim --data /srv/flr"},
          .run = run_claim};
}

}  // namespace flr::server
