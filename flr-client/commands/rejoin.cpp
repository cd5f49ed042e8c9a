#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/rejoin.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/merge_report.h"
#include "flr-client/workcopy/divergence.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

std::string describe_divergence(const std::optional<Divergence>& divergence) {
  if (!divergence) {
    return "The server has all of this working copy's revisions.";
  }
  std::string text =
      divergence->shared
          ? fmt::format("The server shares revision {} with this working copy, and lacks {} later.",
                        *divergence->shared, divergence->lost)
          : "It is not known which revision the server shares with this working copy, so each file "
            "that differs is a conflict.";
  if (divergence->ended_merge) {
    text += " The merge that was under way is no longer recorded, but its changes stay.";
  }
  return text;
}

int run_rejoin(const cli::Arguments& arguments) {
  const operations::RejoinResult result = operations::rejoin(here());
  std::string headline = describe_divergence(result.divergence);
  if (result.is_at_head) {
    headline +=
        fmt::format("\nNow at revision {} of {}. 'flr status' shows what is yours to commit.",
                    result.position.revision, printable(result.position.branch));
  } else {
    headline += "\nSettle the conflicts that you had, then run 'flr update'.";
  }
  report_merge(result, headline, arguments.has("json"));
  return 0;
}

}  // namespace

cli::Command rejoin_command() {
  return {
      .name = "rejoin",
      .summary = "Go on after the server was restored from a backup",
      .details =
          "Finds the newest revision that this working copy and the server share. What the lost "
          "commits changed, and your uncommitted work, is merged onto the head of the branch, "
          "for you to commit. Where the base is not known, a file that differs is a conflict.",
      .options = {kJsonOption},
      .examples = {"flr rejoin"},
      .run = run_rejoin};
}

}  // namespace flr::client
