#include "flr-client/operations/undo.h"

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/undo.h"
#include "flr-client/workcopy/undo_log.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::client::operations {
namespace {

constexpr const char* kUndoCommand = "undo";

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
              {Reason::kNothingToUndo});
}

}  // namespace

std::vector<UndoEntry> list_undo(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  return undo_entries(copy);
}

void forget_undo(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  std::vector<Slot> numbers;
  for (const UndoEntry& entry : undo_entries(copy)) {
    numbers.push_back(entry.number);
  }
  drop_undo_entries(copy, numbers);
}

UndoResult undo(const Context& context, const UndoRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const std::vector<UndoEntry> before = undo_entries(copy);
  UndoResult result{chosen_entry(before, request.number)};
  result.restored = paths_in(restore_entries(copy, {result.entry.number}, kUndoCommand));

  const std::vector<UndoEntry> after = undo_entries(copy);
  if (!after.empty() && after[0].number > before[0].number && after[0].bytes > 0) {
    result.overwritten = after[0];
  }
  result.needs_update = !is_wholly_at(copy, copy.position().revision);
  return result;
}

}  // namespace flr::client::operations
