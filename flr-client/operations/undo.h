// Brings back uncommitted work that an operation overwrote. It never changes a commit.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/undo_entry.h"

namespace flr::client::operations {

// Newest first.
std::vector<UndoEntry> list_undo(const Context& context);

// Drops all entries, except the one that aborting the present merge would need.
void forget_undo(const Context& context);

struct UndoRequest {
  // An entry's number, as text. If it is empty, the newest entry that was not made by an undo.
  std::string number;
};

struct UndoResult {
  UndoEntry entry;
  std::vector<std::string> restored;
  std::optional<UndoEntry> overwritten;  // The new entry, if the undo itself overwrote any work.
  bool needs_update = false;             // Some of the work was made on another revision.
};

UndoResult undo(const Context& context, const UndoRequest& request);

}  // namespace flr::client::operations
