#include "flr-client/operations/view.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/workcopy/view.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

View change_view(const cli::Arguments& arguments) {
  const operations::ViewRequest request{.all = arguments.has("all"),
                                        .only = paths_of(arguments.words),
                                        .add = paths_of(arguments.values("add")),
                                        .remove = paths_of(arguments.values("remove"))};
  const operations::ViewResult result = operations::change_view(here(), request);
  if (!arguments.has("json")) {
    say("Fetched {}, and removed {}.", count_of(result.fetched, "file"), result.removed);
  }
  return result.view;
}

int run_view(const cli::Arguments& arguments) {
  if (arguments.has("all") && !arguments.words.empty()) {
    throw Error(Code::kUsage, "--all and a list of folders exclude each other");
  }
  const bool changes = arguments.has("all") || arguments.has("add") || arguments.has("remove") ||
                       !arguments.words.empty();
  const View view = changes ? change_view(arguments) : operations::current_view(here());

  const std::vector<std::string> taken = view.folders(true);
  const std::vector<std::string> left = view.folders(false);
  if (arguments.has("json")) {
    print_json(nymph::Struct{{"folders", nymph::Array(taken.begin(), taken.end())},
                             {"except", nymph::Array(left.begin(), left.end())}});
    return 0;
  }
  say("In view:{}", taken.empty() ? " nothing" : "");
  for (const std::string& folder : taken) {
    say("  {}", folder.empty() ? "everything" : printable(folder));
  }
  for (const std::string& folder : left) {
    say("  except {}", printable(folder));
  }
  return 0;
}

}  // namespace

cli::Command view_command() {
  return {.name = "view",
          .words = "[FOLDER...]",
          .summary = "Show or change which folders are checked out",
          .details =
              "With FOLDER, only those stay in view. Files that leave it are removed from your "
              "disk, never from the collection.",
          .options = {{"add", 0, "FOLDER", "take this in too", true},
                      {"remove", 0, "FOLDER", "leave this out", true},
                      {"all", 0, "", "take in everything"},
                      kJsonOption},
          .examples = {"flr view firmware docs", "flr view --add boards --remove docs/scans"},
          .run = run_view};
}

}  // namespace flr::client
