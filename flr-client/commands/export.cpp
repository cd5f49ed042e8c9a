#include "flr-client/commands/commands.h"
#include "flr-client/operations/export_history.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/base/error.h"
#include "lib/cli/command.h"
#include "lib/os/terminal.h"

namespace flr::client {
namespace {

int run_export(const cli::Arguments& arguments) {
  if (is_terminal(StandardStream::kOutput)) {
    throw Error(Code::kUsage, "a stream is not for a terminal", "",
                "send it to a file, or pipe it to 'git fast-import'");
  }
  operations::export_history(collection_named(arguments.word(0)), write_out);
  return 0;
}

}  // namespace

cli::Command export_command() {
  return {.name = "export",
          .words = "URL",
          .summary = "Write a collection's history as a git fast-import stream",
          .details = "All branches and tags, to standard output.",
          .examples = {"flr export flr://127.0.0.1:4004/robot | git fast-import"},
          .run = run_export};
}

}  // namespace flr::client
