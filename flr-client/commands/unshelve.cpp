#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/workcopy/merge.h"
#include "lib/api/shelf_calls.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

api::ShelfInfo find_shelf(WorkingCopy& copy, const std::string& name) {
  for (api::ShelfInfo& shelf : copy.server().call(api::ListShelves{}).shelves) {
    if (name.empty() ? shelf.user == copy.greeting().user : shelf.name == name) {
      return std::move(shelf);
    }
  }
  throw Error(Code::kNotFound,
              name.empty() ? "you have no shelf" : "there is no shelf " + quote(name), "",
              "'flr shelves' lists everyone's");
}

std::vector<Change> shelved_changes(const Server& server, const api::ShelfInfo& shelf) {
  std::vector<Change> changes;
  for (bool more = true; more;) {
    auto page =
        server.call(api::ReadShelf{shelf.number, changes.empty() ? "" : changes.back().path});
    more = page.more && !page.changes.empty();
    for (Change& change : page.changes) {
      check_path(change.path);
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

int run_unshelve(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_merge(copy, "unshelve");
  require_no_conflicts(copy, "unshelve");
  const api::ShelfInfo shelf = find_shelf(copy, arguments.word(0));
  MergeReport report = replay_changes(copy, {.command = "unshelve",
                                             .from = shelf.revision,
                                             .changes = shelved_changes(copy.server(), shelf),
                                             .label = shelf.name,
                                             .draft = shelf.message});
  const std::string headline =
      fmt::format("Unshelved {}. It stays on the server until: flr shelves --delete {}",
                  printable(shelf.name), shell_word(shelf.name));
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

}  // namespace

cli::Command unshelve_command() {
  return {.name = "unshelve",
          .words = "[NAME]",
          .summary = "Merge parked changes into your files",
          .details = "Without NAME, your own newest shelf. It works on any branch or revision.",
          .options = {kJsonOption},
          .examples = {"flr unshelve new-footprints"},
          .run = run_unshelve};
}

}  // namespace flr::client
