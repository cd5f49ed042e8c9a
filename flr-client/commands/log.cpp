#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/api/json.h"
#include "lib/api/reading.h"

namespace flr::client {
namespace {

int run_log(const cli::Arguments& arguments) {
  api::Log request{.limit = arguments.number("limit", 1, UINT32_MAX).value_or(0)};
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const Position position = copy.position();
  if (!arguments.words.empty()) {
    // A file that was moved but not yet committed has its history under the old name.
    request.path = copy.path_of(arguments.word(0));
    const std::string moved_from = copy.index().find(request.path).moved_from;
    request.path = moved_from.empty() ? request.path : moved_from;
  }
  const Server& server = copy.server();
  copy.unlock();
  request.revision =
      server.call(api::Resolve{arguments.value("revision").value_or(position.branch)})
          .revision.number;

  // Print each page as it comes, so that a long history starts at once, in little memory.
  const bool as_json = arguments.has("json");
  bool is_first = true;
  api::walk_log(server.session(), request, [&](const api::Revision& revision) {
    if (as_json) {
      write_out((is_first ? "[" : ",") + api::to_json(api::json_of(revision)));
    } else if (start_pager(); arguments.has("oneline")) {
      say("{}", revision_line(revision));
    } else {
      write_out(is_first ? "" : "\n");
      print_revision(revision);
    }
    is_first = false;
  });
  if (as_json) {
    say("{}", is_first ? "[]" : "]");
  } else if (is_first) {
    say("There are no revisions to show.");
  }
  return 0;
}

}  // namespace

cli::Command log_command() {
  return {.name = "log",
          .words = "[PATH]",
          .summary = "Show history, newest first",
          .details =
              "Starts at the head of the branch, or at REV. With PATH it shows only the revisions "
              "that changed that, following a file through its renames.",
          .options = {kRevisionOption,
                      {"limit", 'n', "N", "show at most N revisions"},
                      {"oneline", 0, "", "one line for each"},
                      kJsonOption},
          .examples = {"flr log -n 10 src/motor.c"},
          .run = run_log};
}

}  // namespace flr::client
