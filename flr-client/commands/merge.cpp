#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/merge.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/merge_report.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "flr-client/workcopy/merge_result.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

void call_off_merge(bool as_json) {
  const auto [position, restored] = operations::abort_merge(here());
  if (as_json) {
    print_json(nymph::Struct{{"branch", position.branch},
                             {"revision", position.shown()},
                             {"restored", nymph::Array(restored.begin(), restored.end())}});
    return;
  }
  print_states("restored", restored);
  say("Called off the merge.");
}

int run_merge(const cli::Arguments& arguments) {
  const std::string name = arguments.word(0);
  if (arguments.has("abort") == !name.empty()) {
    throw Error(Code::kUsage, "name what to merge, or pass --abort");
  }
  if (arguments.has("abort")) {
    call_off_merge(arguments.has("json"));
    return 0;
  }
  const MergeResult result = operations::merge(here(), {name});
  const std::string headline = result.position.merging == 0
                                   ? fmt::format("There is nothing to merge: {} has all of {}.",
                                                 printable(result.position.branch), printable(name))
                                   : fmt::format(
                                         "Merged {} into your files. 'flr commit' records that; "
                                         "'flr merge --abort' calls it off.",
                                         printable(name));
  report_merge(result, headline, arguments.has("json"));
  return 0;
}

}  // namespace

cli::Command merge_command() {
  return {.name = "merge",
          .words = "[NAME]",
          .summary = "Merge a branch or revision into your files",
          .details =
              "The result stays uncommitted, and the next commit records both parents. With "
              "conflicts the exit status is 1, and 'flr resolve' settles them.",
          .options = {{"abort", 0, "", "put the files back as they were before the merge"},
                      kJsonOption},
          .examples = {"flr merge rev-b", "flr merge --abort"},
          .run = run_merge};
}

}  // namespace flr::client
