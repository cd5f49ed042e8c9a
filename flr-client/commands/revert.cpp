#include "flr-client/workcopy/revert.h"
#include "flr-client/commands/commands.h"
#include "flr-client/ui/message_editor.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/scan.h"

namespace flr::client {
namespace {

int run_revert(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  require_tracked(copy, paths);

  const PathSet named(paths);
  Plan plan(copy, "revert", Plan::Untracked::kOverwrite);
  const std::vector<FileState> files = plan_revert(copy, plan, named);
  Position position = copy.position();
  const bool ends_merge = position.merging != 0 && named.is_everything();
  if (named.is_everything()) {
    position.end_merge();
    position.drop_draft();
  }
  plan.apply(position);
  if (named.is_everything()) {
    std::filesystem::remove(copy.control(kMessageFile));
  }
  print_states(copy, "reverted", files);
  if (ends_merge) {
    say("That also calls off the merge.");
  } else if (files.empty()) {
    say("There is nothing to revert.");
  }
  return 0;
}

}  // namespace

cli::Command revert_command() {
  return {.name = "revert",
          .words = "PATH...",
          .summary = "Give up uncommitted changes",
          .details =
              "Edited, deleted and missing files go back to what you last updated to or committed. "
              "An added file stays on the disk, untracked. 'flr undo' brings the changes back.",
          .examples = {"flr revert src/motor.c"},
          .run = run_revert};
}

}  // namespace flr::client
