#include "flr-client/commands/commands.h"
#include "flr-client/ui/diff_view.h"
#include "flr-client/ui/output.h"

namespace flr::client {
namespace {

int run_diff(const cli::Arguments& arguments) {
  const comments::Part part = part_asked_for(arguments);
  WorkingCopy copy(WorkingCopy::Use::kRead);
  Changes changes = find_changes(copy, arguments.value("revision"), copy.paths_of(arguments.words));
  copy.unlock();
  if (arguments.has("json")) {
    print_json(changes_json(copy, std::move(changes), part));
    return 0;
  }
  start_pager();
  show_changes(copy, std::move(changes), arguments);
  return 0;
}

}  // namespace

cli::Command diff_command() {
  return {.name = "diff",
          .words = "[PATH...]",
          .summary = "Show changes as a patch",
          .details =
              "Shows your uncommitted changes; with -r A, your files against revision A; with -r "
              "A:B, two revisions. 'patch -p1' applies the result in a working copy's root. For a "
              "binary file it gives the sizes. With --comments or --code it is for reading only.",
          .options = {kRangeOption,
                      kCommentsOption,
                      kCodeOption,
                      {"summary", 's', "", "only name the files"},
                      kJsonOption},
          .examples = {"flr diff", "flr diff -r 12:15 src"},
          .run = run_diff};
}

}  // namespace flr::client
