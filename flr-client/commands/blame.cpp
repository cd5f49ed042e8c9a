#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/files.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/content/text_diff.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"
#include "lib/remote/blame.h"

namespace flr::client {
namespace {

using remote::Blame;

void print_blame(const Blame& blame) {
  constexpr std::size_t kDateLength = 10;
  std::size_t name_width = 1;
  for (const auto& [number, revision] : blame.details) {
    name_width = std::max(name_width, printable(revision.author.name).size());
  }
  const std::size_t number_width =
      blame.details.empty() ? 1 : std::to_string(blame.details.rbegin()->first).size();
  std::map<std::uint64_t, std::string> labels;
  labels[0] = fmt::format("{:{}}", "not committed", number_width + name_width + kDateLength + 2);
  for (const auto& [number, revision] : blame.details) {
    labels[number] =
        fmt::format("{:{}} {:{}} {}", number, number_width, printable(revision.author.name),
                    name_width, local_time(revision.author.time).substr(0, kDateLength));
  }
  const std::size_t line_width = std::to_string(count_lines(blame.text)).size();
  start_pager();
  blame.for_each_line([&](const remote::BlamedLine& line) {
    const std::string& label = labels.at(line.revision != nullptr ? line.revision->number : 0);
    say("{} {:{}}  {}", paint(Colour::kYellow, label), line.number, line_width,
        printable_lines(line.text));
  });
}

int run_blame(const cli::Arguments& arguments) {
  const Blame blame =
      operations::blame(here(), {path_of(arguments.word(0)), arguments.value("revision")});
  if (arguments.has("json")) {
    write_json(blame, write_out);
  } else {
    print_blame(blame);
  }
  return 0;
}

}  // namespace

cli::Command blame_command() {
  return {.name = "blame",
          .words = "PATH",
          .summary = "Show which revision wrote each line",
          .details = "Follows renames and merges. Without REV, of the file as it is on your disk.",
          .options = {kRevisionOption, kJsonOption},
          .examples = {"flr blame src/motor.c"},
          .run = run_blame};
}

}  // namespace flr::client
