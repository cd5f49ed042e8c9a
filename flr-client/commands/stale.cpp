#include <fmt/format.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/comments.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

void dismiss_and_restore(const operations::CommentScope& scope, const cli::Arguments& arguments) {
  nymph::Array json;
  for (const bool restore : {false, true}) {
    for (const std::string& place : arguments.values(restore ? "restore" : "dismiss")) {
      const auto [path, line] = place_of(place);
      operations::dismiss_stale(here(), scope, {.path = path, .line = line, .restore = restore});
      json.emplace_back(nymph::Struct{{"path", path}, {"line", line}, {"dismissed", !restore}});
      if (!arguments.has("json")) {
        say("{} the flag at {}:{}.", restore ? "Restored" : "Dismissed", shown(path), line);
      }
    }
  }
  if (arguments.has("json")) {
    print_json(json);
  }
}

void print_stale(const std::vector<api::StaleInfo>& comments) {
  start_pager();
  for (const api::StaleInfo& comment : comments) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < comment.names.size(); ++i) {
      names.push_back(fmt::format("{}, gone since revision {}", quote(comment.names[i]),
                                  comment.revisions.at(i)));
    }
    say("{}:{}: names {}", shown(comment.path), comment.line, fmt::join(names, "; "));
  }
  if (comments.empty()) {
    say("There are no stale comments to show.");
  }
}

int run_stale(const cli::Arguments& arguments) {
  const operations::CommentScope scope = comment_scope(arguments);
  if (arguments.has("dismiss") || arguments.has("restore")) {
    dismiss_and_restore(scope, arguments);
    return 0;
  }

  const auto comments = operations::list_stale(here(), scope, arguments.has("dismissed"));
  arguments.has("json") ? print_json(json_of(comments)) : print_stale(comments);
  return 0;
}

}  // namespace

cli::Command stale_command() {
  return {.name = "stale",
          .words = "[PATH...]",
          .summary = "List the comments that name code that is gone",
          .details =
              "Shows the head of the branch, or REV. A dismissal holds for everyone, on every "
              "branch, wherever the comment moves.",
          .options = {{"dismiss", 0, "PATH:LINE", "say that this comment is right", true},
                      {"restore", 0, "PATH:LINE", "take that back", true},
                      {"dismissed", 0, "", "list those instead"},
                      kPathOption,
                      kRevisionOption,
                      kJsonOption},
          .examples = {"flr stale", "flr stale --dismiss src/motor.c:40"},
          .run = run_stale};
}

}  // namespace flr::client
