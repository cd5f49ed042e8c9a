#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/comments.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/remarks.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/comment_calls.h"
#include "lib/base/named_enum.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/comments/note_event_kind.h"
#include "lib/comments/notes.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

std::string note_line(const api::NoteInfo& note) {
  return fmt::format("{}:{}: {}", shown(note.path), note.line,
                     printable(note_phrase(note.tag, note.owner, note.text)));
}

void tell_story(const std::string& id, bool as_json) {
  const std::vector<api::NoteStep> steps = operations::note_story(here(), id);
  if (as_json) {
    print_json(json_of(steps));
    return;
  }
  for (const api::NoteStep& step : steps) {
    say("{} {} by {} on {}, {}", paint(Colour::kYellow, fmt::format("revision {}:", step.revision)),
        step.event == comments::NoteEventKind::kRemoved ? "went with its code,"
                                                        : name_of(step.event),
        printable(step.author), printable(step.branch), local_time(step.time));
    say("    {}", note_line(step.note));
  }
}

void print_notes(const std::vector<api::NoteInfo>& notes) {
  start_pager();
  for (const api::NoteInfo& note : notes) {
    const std::string end =
        note.closed == 0
            ? ""
            : fmt::format(
                  "; {} in revision {}",
                  note.how == comments::NoteEventKind::kDone ? "done" : "went with its code",
                  note.closed);
    say("{}  {}", note_line(note),
        paint(Colour::kDim, fmt::format("[{}, {}, {}{}]", printable(note.id),
                                        printable(note.author), age(note.time), end)));
  }
  if (notes.empty()) {
    say("There are no notes to show.");
  }
}

int run_todo(const cli::Arguments& arguments) {
  if (arguments.words.size() == 1 && comments::NoteId::parse(arguments.word(0))) {
    tell_story(arguments.word(0), arguments.has("json"));
    return 0;
  }
  const api::ListNotes filters{.tags = arguments.values("tag"),
                               .owner = arguments.value("owner").value_or(""),
                               .closed = arguments.has("closed")};
  const auto notes = operations::list_notes(here(), comment_scope(arguments), filters);
  arguments.has("json") ? print_json(json_of(notes)) : print_notes(notes);
  return 0;
}

}  // namespace

cli::Command todo_command() {
  return {.name = "todo",
          .words = "[ID|PATH...]",
          .summary = "List the notes in comments, or tell one's story",
          .details =
              "A note is a comment line that starts with TODO, FIXME, HACK, XXX, BUG, QUESTION or "
              "a tag "
              "from .flrcomments. Shows the head of the branch, or REV. An ID looks like 12.3.",
          .options = {{"closed", 0, "", "those that were removed, and how"},
                      {"tag", 0, "TAG", "only with this tag", true},
                      {"owner", 0, "NAME", "only those that say TAG(NAME)"},
                      kPathOption,
                      kRevisionOption,
                      kJsonOption},
          .examples = {"flr todo --tag FIXME src", "flr todo 12.3"},
          .run = run_todo};
}

}  // namespace flr::client
