#include "flr-client/operations/undo.h"
#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/printing.h"
#include "flr-client/workcopy/undo_entry.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/nymph/value.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

void list_entries(const std::vector<UndoEntry>& entries, bool as_json) {
  nymph::Array json;
  for (const UndoEntry& entry : entries) {
    json.emplace_back(nymph::Struct{{"number", entry.number},
                                    {"command", entry.command},
                                    {"time", rfc3339(entry.time)},
                                    {"files", entry.files},
                                    {"size", entry.bytes}});
    if (!as_json) {
      say("{:4}  {:14} {}, {}, {}", entry.number, entry.command, age(entry.time),
          count_of(entry.files, "file"), human_bytes(entry.bytes));
    }
  }
  if (as_json) {
    print_json(json);
  } else if (entries.empty()) {
    say("There is nothing to undo.");
  }
}

int run_undo(const cli::Arguments& arguments) {
  const bool lists = arguments.has("list") || arguments.has("json");
  if (int{lists} + int{arguments.has("forget")} + int{!arguments.words.empty()} > 1) {
    throw Error(Code::kUsage, "NUMBER, --list and --forget exclude each other");
  }
  if (lists) {
    list_entries(operations::list_undo(here()), arguments.has("json"));
    return 0;
  }
  if (arguments.has("forget")) {
    operations::forget_undo(here());
    say("Forgot what was kept for undo.");
    return 0;
  }

  const operations::UndoResult result = operations::undo(here(), {arguments.word(0)});
  print_states("restored", result.restored);
  say("These are as they were before 'flr {}', {}.", result.entry.command, age(result.entry.time));
  if (result.overwritten) {
    say("What they held until now comes back with: flr undo {}", result.overwritten->number);
  }
  if (result.needs_update) {
    say("'flr update' merges them with the newest changes.");
  }
  return 0;
}

}  // namespace

cli::Command undo_command() {
  return {.name = "undo",
          .words = "[NUMBER]",
          .summary = "Bring back uncommitted work that a command overwrote",
          .details =
              "Covers revert, rm, update, switch, resolve, merge, backout, cherry-pick and "
              "unshelve, for 7 days or 100 commands. Running it again goes further back. It never "
              "changes a commit, nor the branch or revision that you are on.",
          .options = {{"list", 'l', "", "show what can be brought back"},
                      {"forget", 0, "", "drop all of that now, to free the space"},
                      {"json", 0, "", "list as JSON"}},
          .examples = {"flr undo"},
          .run = run_undo};
}

}  // namespace flr::client
