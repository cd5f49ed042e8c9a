// `flr cherry-pick` and `flr backout`: one revision's changes, forward or backward.
#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/replay.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/merge_report.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int report_replay(const operations::ReplayResult& result, std::string_view verb,
                  const cli::Arguments& arguments) {
  const std::string headline =
      result.report.is_empty()
          ? "That changes nothing here."
          : fmt::format("{} revision {} in your files; 'flr commit' records it.", verb,
                        result.revision);
  report_merge(result, headline, arguments.has("json"));
  return 0;
}

int run_cherry_pick(const cli::Arguments& arguments) {
  return report_replay(operations::cherry_pick(here(), {arguments.word(0)}), "Repeated", arguments);
}

int run_backout(const cli::Arguments& arguments) {
  return report_replay(operations::back_out(here(), {arguments.word(0)}), "Backed out", arguments);
}

}  // namespace

cli::Command cherry_pick_command() {
  return {.name = "cherry-pick",
          .words = "REV",
          .summary = "Repeat one revision's changes in your files",
          .details =
              "The result stays uncommitted, with a message drafted. Of a merge, it takes the "
              "changes against the first parent.",
          .options = {kJsonOption},
          .examples = {"flr cherry-pick 42"},
          .run = run_cherry_pick};
}

cli::Command backout_command() {
  return {.name = "backout",
          .words = "REV",
          .summary = "Take one revision's changes back out of your files",
          .details =
              "The result stays uncommitted, with a message drafted. Later changes are kept, and "
              "history is not rewritten.",
          .options = {kJsonOption},
          .examples = {"flr backout 42"},
          .run = run_backout};
}

}  // namespace flr::client
