#include "flr-client/commands/commands.h"
#include "flr-client/operations/comments.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_docs(const cli::Arguments& arguments) {
  operations::write_docs(here(), comment_scope(arguments), [](std::string_view markdown) {
    start_pager();
    write_content(markdown);
  });
  return 0;
}

}  // namespace

cli::Command docs_command() {
  return {.name = "docs",
          .words = "[PATH...]",
          .summary = "Write Markdown from the comments of files, types and functions",
          .details = "Of the head of the branch, or of REV.",
          .options = {kRevisionOption},
          .examples = {"flr docs src -r v1.0 > reference.md"},
          .run = run_docs};
}

}  // namespace flr::client
