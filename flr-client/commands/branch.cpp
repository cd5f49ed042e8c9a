#include "flr-client/commands/commands.h"
#include "flr-client/commands/refs.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

int run_branch(const cli::Arguments& arguments) {
  if (!arguments.has("exempt") && !arguments.has("no-exempt")) {
    return run_ref_command(arguments, false);
  }
  if (arguments.words.empty() || arguments.options.size() > 1) {
    throw Error(Code::kUsage, "--exempt and --no-exempt take a branch's name, and nothing else");
  }
  const api::ExemptBranch request{arguments.word(0), arguments.has("exempt")};
  WorkingCopy(WorkingCopy::Use::kRead).server().call(request);
  say("Changes on {} and on other branches {} each other's locks.", printable(request.name),
      request.exempt ? "no longer hold up" : "hold up");
  return 0;
}

}  // namespace

cli::Command branch_command() {
  return {.name = "branch",
          .words = "[NAME]",
          .summary = "List, create or delete branches",
          .details =
              "A new branch starts at this working copy's revision, or at REV; 'flr switch' moves "
              "to it. An admin can exempt one that will never be merged, such as an old release, "
              "so that its changes don't stand in the way of locks.",
          .options = {kRevisionOption,
                      {"delete", 'd', "", "delete it; its revisions stay"},
                      {"force", 'f', "", "delete it even if it is not merged"},
                      {"exempt", 0, "", "leave it out of the check for newer versions"},
                      {"no-exempt", 0, "", "take that back"},
                      kJsonOption},
          .examples = {"flr branch rev-b", "flr branch release-1 --exempt"},
          .run = run_branch};
}

}  // namespace flr::client
