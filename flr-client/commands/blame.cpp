#include "lib/remote/blame.h"

#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/transfer/download.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"
#include "lib/content/text_diff.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

using remote::Blame;

remote::BlameRequest working_file(WorkingCopy& copy, const std::string& path) {
  require_tracked(copy, {path});
  const FileState file = inspect(copy, path);
  const std::string committed = file.row.moved_from.empty() ? path : file.row.moved_from;
  const Position position = copy.position();
  const Tracked row = copy.index().find(committed);
  const std::uint64_t ahead = row.base_revision != 0 ? row.base_revision : position.shown();
  std::optional<std::string> edited;
  if (file.has_file() && file.disk->stamp.size <= kMaxTextBytes) {
    edited = copy.disk().read(path, file.disk->mode);
  }
  return {row.ahead ? ahead : position.revision, committed, edited};
}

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
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::string path = copy.path_of(arguments.word(0));
  const auto rev = arguments.value("revision");
  Contents contents(copy);
  const bool is_committed = rev || !copy.position().view.contains(path);
  const Blame blame =
      remote::blame_file(copy.server().session(), contents,
                         is_committed ? remote::BlameRequest{named_or_own_revision(copy, rev), path}
                                      : working_file(copy, path));
  copy.unlock();
  std::ranges::for_each(blame.caveats(), warn);
  arguments.has("json") ? write_json(blame, write_out) : print_blame(blame);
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
