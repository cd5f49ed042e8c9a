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
    const bool is_phrase = phrase_of(step.event) != name_of(step.event);
    say("{} {} by {} on {}, {}", paint(Colour::kYellow, fmt::format("revision {}:", step.revision)),
        fmt::format("{}{}", phrase_of(step.event), is_phrase ? "," : ""), printable(step.author),
        printable(step.branch), local_time(step.time));
    say("    {}", note_line(step.note));
  }
}

// Who opened the note and, if it is closed, who closed it.
std::string facts_of(const api::NoteInfo& note) {
  if (!note.how) {
    return fmt::format("{}, {}, {}", note.id, note.author, age(note.time));
  }
  return fmt::format("{}, opened by {}, {}; {} in revision {} by {}, {}", note.id, note.author,
                     age(note.time), phrase_of(*note.how), note.closed, note.closed_by,
                     age(note.closed_time));
}

void print_notes(const std::vector<api::NoteInfo>& notes, const api::ListNotes& filters) {
  start_pager();
  for (const api::NoteInfo& note : notes) {
    say("{}  {}", note_line(note), paint(Colour::kDim, '[' + printable(facts_of(note)) + ']'));
  }
  if (notes.empty() && filters.tags.empty() && filters.owner.empty()) {
    say("There are no notes to show.");
  } else if (notes.empty()) {
    say("No {} note has that {}.", filters.closed ? "closed" : "open",
        filters.tags.empty() ? "owner" : (filters.owner.empty() ? "tag" : "tag and owner"));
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
  arguments.has("json") ? print_json(json_of(notes)) : print_notes(notes, filters);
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
          .options = {{"closed", 0, "", "those that were closed, how and by whom"},
                      {"tag", 0, "TAG", "only with this tag", true},
                      {"owner", 0, "NAME", "only those that name NAME, as in TAG(NAME)"},
                      kPathOption,
                      kRevisionOption,
                      kJsonOption},
          .examples = {"flr todo --tag FIXME src", "flr todo 12.3"},
          .run = run_todo};
}

}  // namespace flr::client
