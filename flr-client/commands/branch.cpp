#include "flr-client/commands/commands.h"
#include "flr-client/commands/refs.h"
#include "flr-client/operations/refs.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

void set_exemptions(const std::vector<std::string>& names, bool exempt, bool as_json) {
  operations::exempt_branches(here(), {names, exempt});
  nymph::Array json;
  for (const std::string& name : names) {
    json.emplace_back(nymph::Struct{{"name", name}, {"exempt", exempt}});
    if (!as_json) {
      say("Changes on {} and on other branches {} each other's locks.", printable(name),
          exempt ? "no longer hold up" : "hold up");
    }
  }
  if (as_json) {
    print_json(json);
  }
}

int run_branch(const cli::Arguments& arguments) {
  if (!arguments.has("exempt") && !arguments.has("no-exempt")) {
    if (arguments.words.size() > 1) {
      throw Error(Code::kUsage, "only --exempt and --no-exempt take several names", "",
                  "to start a branch elsewhere, pass -r REV");
    }
    return run_ref_command(arguments, operations::RefKind::kBranch);
  }
  const bool as_json = arguments.has("json");
  if (arguments.words.empty() || arguments.options.size() > (as_json ? 2 : 1)) {
    throw Error(Code::kUsage, "--exempt and --no-exempt take branches' names, and nothing else");
  }
  set_exemptions(arguments.words, arguments.has("exempt"), as_json);
  return 0;
}

}  // namespace

cli::Command branch_command() {
  return {.name = "branch",
          .words = "[NAME...]",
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
