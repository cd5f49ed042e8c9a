#include "flr-client/commands/commands.h"
#include "flr-client/operations/comments.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

std::string with_marks_painted(const api::CommentMatch& match) {
  const std::string_view text = match.text;
  std::string painted;
  std::size_t done = 0;
  for (const api::TextMark& mark : match.marks) {
    painted += printable(text.substr(done, mark.begin - done));
    painted += paint(Colour::kRed, printable(text.substr(mark.begin, mark.end - mark.begin)));
    done = mark.end;
  }
  return painted + printable(text.substr(done));
}

int run_search(const cli::Arguments& arguments) {
  const auto matches =
      operations::search_comments(here(), comment_scope(arguments, 1), arguments.word(0));
  if (arguments.has("json")) {
    print_json(json_of(matches));
    return 0;
  }
  start_pager();
  for (const api::CommentMatch& match : matches) {
    say("{}:{}: {}", shown(match.path), match.line, with_marks_painted(match));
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
              "Each word must start a word of the comment or a part of one, in any letter case: "
              "'retry' finds max_retry_count. Searches the head of the branch, or REV.",
          .options = {kRevisionOption, kJsonOption},
          .examples = {"flr search 'brown out' firmware"},
          .run = run_search};
}

}  // namespace flr::client
