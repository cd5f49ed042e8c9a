#include "flr-client/workcopy/undo.h"

#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/undo_log.h"
#include "flr-client/workcopy/update.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

constexpr const char* kUndoCommand = "undo";

void list_entries(const std::vector<UndoEntry>& entries, bool as_json) {
  nymph::Array json;
  for (const UndoEntry& entry : entries) {
    json.emplace_back(nymph::Struct{{"number", entry.number},
                                    {"command", entry.command},
                                    {"time", rfc3339(entry.time)},
                                    {"files", entry.files},
                                    {"size", entry.bytes}});
    if (!as_json) {
      say("{:4}  {:14} {}, {}, {}", entry.number, entry.command, age(entry.time),
          count_of(entry.files, "file"), human_bytes(entry.bytes));
    }
  }
  if (as_json) {
    print_json(json);
  } else if (entries.empty()) {
    say("There is nothing to undo.");
  }
}

void forget_entries(WorkingCopy& copy, const std::vector<UndoEntry>& entries) {
  std::vector<Slot> numbers(entries.size());
  std::ranges::transform(entries, numbers.begin(), &UndoEntry::number);
  drop_undo_entries(copy, numbers);
  say("Forgot what was kept for undo.");
}

// Without a number, an earlier undo is passed over, so that repeating it goes further back.
UndoEntry chosen_entry(const std::vector<UndoEntry>& entries, const std::string& number) {
  for (const UndoEntry& entry : entries) {
    if (number.empty() ? entry.command != kUndoCommand : number == std::to_string(entry.number)) {
      return entry;
    }
  }
  throw Error(Code::kNotFound,
              number.empty() ? "there is nothing to undo" : "there is no entry " + quote(number),
              "only uncommitted work that a command overwrote is kept, for 7 days",
              "'flr undo --list' shows what is left; 'flr backout REV' takes back a commit");
}

int run_undo(const cli::Arguments& arguments) {
  const bool lists = arguments.has("list") || arguments.has("json");
  if (int{lists} + int{arguments.has("forget")} + int{!arguments.words.empty()} > 1) {
    throw Error(Code::kUsage, "NUMBER, --list and --forget exclude each other");
  }
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const std::vector<UndoEntry> entries = undo_entries(copy);
  if (lists) {
    list_entries(entries, arguments.has("json"));
    return 0;
  }
  if (arguments.has("forget")) {
    forget_entries(copy, entries);
    return 0;
  }

  const UndoEntry entry = chosen_entry(entries, arguments.word(0));
  print_states(copy, "restored", undo(copy, {entry.number}, kUndoCommand));
  say("These are as they were before 'flr {}', {}.", entry.command, age(entry.time));
  const std::vector<UndoEntry> after = undo_entries(copy);
  if (!after.empty() && after[0].number > entries[0].number && after[0].bytes > 0) {
    say("What they held until now comes back with: flr undo {}", after[0].number);
  }
  if (!is_wholly_at(copy, copy.position().revision)) {
    say("'flr update' merges them with the newest changes.");
  }
  return 0;
}

}  // namespace

cli::Command undo_command() {
  return {.name = "undo",
          .words = "[NUMBER]",
          .summary = "Bring back uncommitted work that a command overwrote",
          .details =
              "Covers revert, rm, update, switch, resolve, merge, backout, cherry-pick and "
              "unshelve, for 7 days or 100 commands. Running it again goes further back. It never "
              "changes a commit, nor the branch or revision that you are on.",
          .options = {{"list", 'l', "", "show what can be brought back"},
                      {"forget", 0, "", "drop all of that now, to free the space"},
                      {"json", 0, "", "list as JSON"}},
          .examples = {"flr undo"},
          .run = run_undo};
}

}  // namespace flr::client
