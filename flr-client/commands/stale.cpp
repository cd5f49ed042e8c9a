#include <fmt/format.h>

#include "flr-client/commands/commands.h"
#include "flr-client/commands/comment_scope.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "lib/base/text.h"
#include "lib/cli/waiting.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

void dismiss_and_restore(WorkingCopy& copy, const CommentScope& scope,
                         const cli::Arguments& arguments) {
  nymph::Array json;
  for (const bool restore : {false, true}) {
    for (const std::string& place : arguments.values(restore ? "restore" : "dismiss")) {
      const auto [path, line] = place_of(copy, place);
      cli::when_indexed(scope.session, api::DismissStale{scope.revision, path, line, restore});
      json.emplace_back(nymph::Struct{{"path", path}, {"line", line}, {"dismissed", !restore}});
      if (!arguments.has("json")) {
        say("{} the flag at {}:{}.", restore ? "Restored" : "Dismissed", copy.shown(path), line);
      }
    }
  }
  if (arguments.has("json")) {
    print_json(json);
  }
}

void print_stale(const WorkingCopy& copy, const std::vector<api::StaleInfo>& comments) {
  start_pager();
  for (const api::StaleInfo& comment : comments) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < comment.names.size(); ++i) {
      names.push_back(fmt::format("{}, gone since revision {}", quote(comment.names[i]),
                                  comment.revisions.at(i)));
    }
    say("{}:{}: names {}", copy.shown(comment.path), comment.line, fmt::join(names, "; "));
  }
  if (comments.empty()) {
    say("There are no stale comments to show.");
  }
}

int run_stale(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const CommentScope scope(copy, arguments);
  if (arguments.has("dismiss") || arguments.has("restore")) {
    dismiss_and_restore(copy, scope, arguments);
    return 0;
  }
  scope.require_paths();
  const auto comments = cli::all_pages(scope.session, api::ListStale{scope.revision, scope.paths,
                                                                     arguments.has("dismissed")})
                            .items;
  arguments.has("json") ? print_json(json_of(comments)) : print_stale(copy, comments);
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
