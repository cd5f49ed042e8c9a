// Where a working copy stands, and where it stood before each entry of its undo log. Owns the
// table `positions`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/tables/slot.h"
#include "lib/sqlite/database.h"

namespace flr::client {

class Positions {
 public:
  explicit Positions(sqlite::Database& database) : database_(database) {}

  // Returns the default Position if the slot has none.
  Position get(Slot slot = kCurrent);
  void set(const Position& position, Slot slot = kCurrent);
  void erase(Slot slot);
  // For a commit: undo can no longer bring back a merge or a drafted message.
  void erase_those_of_undo();

 private:
  sqlite::Database& database_;
};

}  // namespace flr::client
