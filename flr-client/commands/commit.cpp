#include "flr-client/commands/commands.h"
#include "flr-client/ui/message_editor.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/remarks.h"
#include "flr-client/workcopy/identity.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/selection.h"
#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

// A merge is committed whole: what stayed behind would count as merged, and never come again.
Selection select_for_commit(WorkingCopy& copy, const cli::Arguments& arguments) {
  require_no_conflicts(copy, "commit");
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  const bool is_merge = copy.position().merging != 0;
  if (is_merge && !PathSet(paths).is_everything()) {
    throw Error(Code::kInvalid, "cannot commit only a part of a merge", "", "leave out the paths");
  }
  Selection selection = select_changes(copy, paths, arguments.has("all"));
  if (is_merge && !selection.missing.empty()) {
    throw Error(Code::kNotFound, "cannot commit the merge",
                quote(copy.shown(selection.missing)) + " is missing from the disk",
                "put it back, or pass -A to commit its deletion");
  }
  return selection;
}

// A rename is one.
std::size_t count_files(const Selection& selection) {
  std::vector<Change> changes;
  changes.reserve(selection.files.size());
  for (const FileState& file : selection.files) {
    changes.push_back(file.change());
  }
  return fold_renames(std::move(changes)).size();
}

// Holds no lock while the editor is open, since that may run flr itself.
std::string ask_for_message(const cli::Arguments& arguments) {
  constexpr std::size_t kMaxNamed = 200;
  WorkingCopy copy(WorkingCopy::Use::kChange);
  Selection selection = select_for_commit(copy, arguments);
  drop_unchanged(copy, selection);
  const Position position = copy.position();
  if (selection.files.empty() && position.merging == 0) {
    throw nothing_selected(selection, "commit");
  }
  std::string notes;
  for (std::size_t i = 0; i < std::min(selection.files.size(), kMaxNamed); ++i) {
    notes += fmt::format("#   {:10} {}\n", selection.files[i].state(),
                         printable(selection.files[i].path));
  }
  notes += fmt::format("# {} in all\n", count_of(count_files(selection), "file"));
  const auto remarks =
      review_in_passing(copy, changes_of(copy, selection.files, UntrackedFiles::kLeaveOut))
          .value_or(std::vector<Remark>());
  for (const Remark& remark : remarks) {
    if (remark.kind == Remark::Kind::kStale) {
      notes += fmt::format("# {}:{}: {}\n", printable(remark.path), remark.line,
                           printable(remark_phrase(remark)));
    }
  }
  copy.unlock();
  if (!position.draft.empty() && !has_editor()) {
    return position.draft;
  }
  return edit_message(copy.control(kMessageFile),
                      position.draft.empty() ? draft_message(remarks) : position.draft, notes);
}

// A compaction or a purge may drop content between its upload and the commit that needs it.
api::Committed send_selection(WorkingCopy& copy, Selection& selection, api::Commit request) {
  constexpr int kMaxTries = 3;
  for (int tries = 1;; ++tries) {
    try {
      upload_selection(copy, selection);
      request.changes = merge_outside_view(copy);
      return send_commit(copy, selection.files, request).value_or(api::Committed());
    } catch (const Error& error) {
      if (error.code() != Code::kNotFound || tries == kMaxTries) {
        throw;
      }
    }
  }
}

api::Committed publish(WorkingCopy& copy, Selection& selection, const std::string& message,
                       bool keep_locks) {
  const Position position = copy.position();
  try {
    return send_selection(copy, selection,
                          {.branch = position.branch,
                           .message = message,
                           .zone = local_zone(),
                           .merged = position.merging,
                           .keep_locks = keep_locks,
                           .copy = Identity::of(copy.root()).id,
                           .base = position.revision,
                           .backs_out = position.backs_out});
  } catch (const Error& error) {
    if (has_pending_commit(copy)) {
      throw Error(
          error.code(), "cannot tell whether the commit landed", error.summary(),
          "your files are unchanged; the next flr command that reaches the server finds out");
    }
    throw error.within(
        fmt::format("cannot commit to {}; nothing was committed and your files are unchanged",
                    quote(position.branch)));
  }
}

void print_commit(WorkingCopy& copy, const api::Committed& outcome, const Selection& selection,
                  const std::optional<std::vector<Remark>>& remarks) {
  const Position position = copy.position();
  say("Committed revision {} to {}: {}.{}", outcome.revision, printable(position.branch),
      count_of(count_files(selection), "file"),
      outcome.released == 0 ? ""
                            : fmt::format(" Released {}.", count_of(outcome.released, "lock")));
  print_remarks(copy, remarks);
  if (selection.left_out > 0) {
    say("Left out {} that {} untracked or missing; see 'flr status'.",
        count_of(selection.left_out, "file"), selection.left_out == 1 ? "is" : "are");
  }
  if (position.committed != 0) {
    say("Others have committed too; 'flr update' fetches their changes.");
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
  Selection selection = select_for_commit(copy, arguments);
  const std::uint64_t parent = copy.position().shown();
  const api::Committed outcome = publish(copy, selection, message, arguments.has("keep-locks"));
  if (outcome.revision == 0) {
    throw nothing_selected(selection, "commit");
  }
  std::filesystem::remove(copy.control(kMessageFile));
  Changes changes = changes_of(copy, selection.files, UntrackedFiles::kLeaveOut);
  changes.from = parent;
  const auto remarks = review_in_passing(copy, std::move(changes));
  copy.trim_originals();
  try {
    note_committed(copy, selection.files, arguments.has("keep-locks"));
  } catch (const Error& error) {
    warn("the commit landed, but which files are read-only may be out of date: " + error.summary());
  }

  if (arguments.has("json")) {
    print_json(nymph::Struct{{"revision", outcome.revision},
                             {"id", outcome.id.hex()},
                             {"branch", copy.position().branch},
                             {"files", count_files(selection)},
                             {"comments", json_of(remarks)}});
  } else {
    print_commit(copy, outcome, selection, remarks);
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
                      {"keep-locks", 0, "", "keep your locks on the committed files"},
                      kJsonOption},
          .examples = {"flr commit -A -m 'Add the motor driver'"},
          .run = run_commit};
}

}  // namespace flr::client
