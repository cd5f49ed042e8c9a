#include "flr-client/commands/commands.h"
#include "flr-client/commands/comment_scope.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/progress.h"
#include "lib/base/text.h"
#include "lib/remote/documentation.h"

namespace flr::client {
namespace {

int run_docs(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const CommentScope scope(copy, arguments);
  scope.require_paths();
  const std::vector<Change> files =
      remote::source_files(scope.session, scope.revision, scope.paths);
  std::uint64_t total = 0;
  for (const Change& file : files) {
    total += file.after->size;
  }
  Progress progress("Reading", output_is_terminal() ? 0 : total);
  start_pager();
  say("# {}, revision {}\n", copy.url().collection, scope.revision);
  remote::write_documentation(scope.session, files,
                              [&](const Change& file, const std::string& markdown) {
                                write_content(markdown);
                                progress.advance(output_is_terminal() ? 0 : file.after->size);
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
