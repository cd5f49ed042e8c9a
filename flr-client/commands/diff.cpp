#include <functional>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/diff.h"
#include "flr-client/terminal/diff_view.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/cli/command.h"

namespace flr::client {
namespace {

int run_diff(const cli::Arguments& arguments) {
  DiffPrinter printer(arguments);
  operations::diff(here(),
                   {arguments.value("revision"), paths_of(arguments.words), printer.options()},
                   std::bind_front(&DiffPrinter::add, &printer));
  if (arguments.has("json")) {
    print_json(printer.take_json());
  }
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
