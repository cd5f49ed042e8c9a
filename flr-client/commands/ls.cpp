#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/files.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/api/history_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/content/entry.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

int run_ls(const cli::Arguments& arguments) {
  const operations::PathRequest request{path_of(arguments.words.empty() ? "." : arguments.word(0)),
                                        arguments.value("revision")};
  const auto depth =
      arguments.has("recursive") ? operations::Depth::kAllFiles : operations::Depth::kOneLevel;
  const std::vector<api::Item> items = operations::list_folder(here(), request, depth);

  if (arguments.has("json")) {
    print_json(json_of(items));
    return 0;
  }
  for (const auto& [name, entry, changed] : items) {
    const std::string details =
        arguments.has("long")
            ? fmt::format("{:10} {:>10}  ", mode_name(entry.mode), human_bytes(entry.size))
            : "";
    say("{}{}", details, entry.is_folder() ? paint(Colour::kCyan, shown(name) + '/') : shown(name));
  }
  return 0;
}

}  // namespace

cli::Command ls_command() {
  return {.name = "ls",
          .words = "[PATH]",
          .summary = "List a folder as it was committed",
          .options = {kRevisionOption,
                      {"recursive", 'R', "", "list every file below it"},
                      {"long", 'l', "", "with types and sizes"},
                      kJsonOption},
          .examples = {"flr ls -l boards -r 12"},
          .run = run_ls};
}

}  // namespace flr::client
