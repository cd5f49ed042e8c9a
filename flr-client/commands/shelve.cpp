#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/selection.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

api::ShelfInfo send_shelf(WorkingCopy& copy, const cli::Arguments& arguments,
                          const Selection& selection) {
  const Position position = copy.position();
  api::Shelve request{.name = arguments.word(0),
                      .replace = arguments.has("replace"),
                      .branch = position.branch,
                      .revision = position.shown(),
                      .message = arguments.value("message").value_or(
                          position.draft.substr(0, api::kMaxShelfMessageBytes)),
                      .key = api::new_key()};
  for (const FileState& file : selection.files) {
    request.changes.push_back(file.change());
  }
  request.staged = stage_changes(copy.server(), request.key, request.changes);
  return copy.server().call(std::move(request));
}

// Takes out of the working copy exactly what the server now has.
void clear_shelved(WorkingCopy& copy, const Selection& selection) {
  Plan plan(copy);
  plan.read_files(selection.files);
  for (const FileState& shelved : selection.files) {
    const FileState& file = plan.before(shelved.path);
    plan.set_row(file.path, file.row.reverted());
    if (!file.content || file.content == shelved.working()) {
      plan.set_file(file.path, file.row.base);
    } else if (file.content != file.row.base) {
      warn(quote(copy.shown(file.path)) + " holds something that is not shelved, so it stays");
    }
  }
  Position position = copy.position();
  position.drop_draft();
  plan.apply(position);
}

int run_shelve(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_merge(copy, "shelve");
  require_no_conflicts(copy, "shelve");
  const auto first_path = arguments.words.begin() + (arguments.words.empty() ? 0 : 1);
  Selection selection = select_changes(copy, copy.paths_of({first_path, arguments.words.end()}),
                                       arguments.has("all"));
  upload_selection(copy, selection);
  if (selection.files.empty()) {
    throw nothing_selected(selection, "shelve");
  }
  const api::ShelfInfo shelf = send_shelf(copy, arguments, selection);
  if (!arguments.has("keep")) {
    clear_shelved(copy, selection);
  }
  if (arguments.has("json")) {
    print_json(json_of(shelf));
    return 0;
  }
  say("Shelved {} as {}. You or a teammate can take that up with: flr unshelve {}",
      count_of(shelf.files, "file"), printable(shelf.name), shell_word(shelf.name));
  if (selection.left_out > 0) {
    say("Left out {} untracked or missing; -A takes those too.", selection.left_out);
  }
  return 0;
}

}  // namespace

cli::Command shelve_command() {
  return {.name = "shelve",
          .words = "[NAME] [PATH...]",
          .summary = "Park uncommitted changes on the server",
          .details =
              "Takes what a commit would, and then puts your files back as they were committed. "
              "Your locks stay. Anyone who can read the collection can unshelve it.",
          .options = {{"message", 'm', "TEXT", "what the work is"},
                      {"all", 'A', "", "also take untracked and missing files"},
                      {"keep", 0, "", "leave your files as they are"},
                      {"replace", 0, "", "replace your shelf of that name"},
                      kJsonOption},
          .examples = {"flr shelve new-footprints -m 'Half done'"},
          .run = run_shelve};
}

}  // namespace flr::client
