#include "flr-client/commands/commands.h"
#include "flr-client/commands/comment_scope.h"
#include "flr-client/ui/output.h"
#include "lib/base/text.h"
#include "lib/cli/waiting.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

int run_search(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const CommentScope scope(copy, arguments, 1);
  scope.require_paths();
  api::SearchComments request{scope.revision, arguments.word(0), scope.paths};
  std::vector<api::CommentMatch> matches;
  do {
    const auto page = cli::when_indexed(scope.session, request);
    request.after = page.next;
    matches.insert(matches.end(), page.matches.begin(), page.matches.end());
  } while (!request.after.empty());

  if (arguments.has("json")) {
    print_json(json_of(matches));
    return 0;
  }
  start_pager();
  for (const api::CommentMatch& match : matches) {
    say("{}:{}: {}", copy.shown(match.path), match.line, printable(match.text));
  }
  if (matches.empty()) {
    say("No comment has all of those words.");
  }
  return 0;
}

}  // namespace

cli::Command search_command() {
  return {.name = "search",
          .words = "WORDS [PATH...]",
          .summary = "Find the comments that have some words",
          .details =
              "Each word must start a word of the comment, in any letter case. Searches the head "
              "of the branch, or REV.",
          .options = {kRevisionOption, kJsonOption},
          .examples = {"flr search 'brown out' firmware"},
          .run = run_search};
}

}  // namespace flr::client
