#include "flr-client/commands/commands.h"
#include "flr-client/ui/message_editor.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/selection.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

constexpr std::string_view kMessageFile = "message.txt";

Error nothing_to_commit(const Selection& selection) {
  if (selection.left_out == 0) {
    return {Code::kInvalid, "nothing to commit", "no file has changed", "edit or add files first"};
  }
  return {Code::kInvalid, "nothing to commit",
          fmt::format("no tracked file has changed, leaving out {} untracked or missing",
                      selection.left_out),
          "pass -A to commit those too, or pick some with 'flr add' and 'flr rm'"};
}

// Holds no lock while the editor is open, since that may run flr itself.
std::string ask_for_message(const cli::Arguments& arguments) {
  constexpr std::size_t kMostNamed = 200;
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_conflicts(copy, "commit");
  Selection selection = select_changes(copy, copy.paths_of(arguments.words), arguments.has("all"));
  drop_unchanged(copy, selection);
  if (selection.files.empty()) {
    throw nothing_to_commit(selection);
  }
  std::string notes;
  for (std::size_t i = 0; i < std::min(selection.files.size(), kMostNamed); ++i) {
    notes += fmt::format("#   {:10} {}\n", selection.files[i].state(),
                         printable(selection.files[i].path));
  }
  notes += fmt::format("# {} in all\n", count_of(selection.files.size(), "file"));
  copy.unlock();
  return edit_message(copy.control(kMessageFile), "", notes);
}

api::Committed publish(WorkingCopy& copy, Selection& selection, const std::string& message) {
  const Position position = copy.position();
  try {
    upload_selection(copy, selection);
    const api::Commit request{.branch = position.branch, .message = message, .zone = local_zone()};
    return send_commit(copy, selection.files, request).value_or(api::Committed());
  } catch (const Error& error) {
    if (has_pending_commit(copy)) {
      throw Error(
          error.code(), "cannot tell whether the commit landed", error.within("").cause(),
          "your files are unchanged; the next flr command that reaches the server finds out");
    }
    throw error.within(
        fmt::format("cannot commit to {}; nothing was committed and your files are unchanged",
                    quote(position.branch)));
  }
}

int run_commit(const cli::Arguments& arguments) {
  const std::string message =
      arguments.has("message") ? *arguments.value("message") : ask_for_message(arguments);
  if (trim(message).empty()) {
    throw Error(Code::kUsage, "the message is empty", "",
                "say in a few words what the change is for");
  }
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_conflicts(copy, "commit");
  Selection selection = select_changes(copy, copy.paths_of(arguments.words), arguments.has("all"));
  const api::Committed outcome = publish(copy, selection, message);
  if (outcome.revision == 0) {
    throw nothing_to_commit(selection);
  }
  std::filesystem::remove(copy.control(kMessageFile));
  copy.trim_originals();

  const Position position = copy.position();
  if (arguments.has("json")) {
    print_json(nymph::Struct{{"revision", outcome.revision},
                             {"id", outcome.id.hex()},
                             {"branch", position.branch},
                             {"files", selection.files.size()}});
    return 0;
  }
  say("Committed revision {} to {}: {}.", outcome.revision, printable(position.branch),
      count_of(selection.files.size(), "file"));
  if (selection.left_out > 0) {
    say("Left out {} that {} untracked or missing; see 'flr status'.",
        count_of(selection.left_out, "file"), selection.left_out == 1 ? "is" : "are");
  }
  if (position.committed != 0) {
    say("Others have committed too; 'flr update' fetches their changes.");
  }
  return 0;
}

}  // namespace

cli::Command commit_command() {
  return {.name = "commit",
          .words = "[PATH...]",
          .summary = "Send changes to the server as a new revision",
          .details =
              "Takes the changes of all tracked files, or of those in PATH. Others' changes to "
              "other files don't stand in the way. Without -m, it opens $EDITOR for the message.",
          .options = {{"message", 'm', "TEXT", "what the change is for"},
                      {"all", 'A', "", "also take untracked and missing files"},
                      kJsonOption},
          .examples = {"flr commit -A -m 'Add the motor driver'"},
          .run = run_commit};
}

}  // namespace flr::client
