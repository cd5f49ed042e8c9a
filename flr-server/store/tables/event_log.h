// What has happened in a collection, in order. An event is added in the transaction that makes it
// true, so none is missed and none is told too early.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include "lib/api/event_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class EventLog {
 public:
  explicit EventLog(sqlite::Database& database) : database_(database) {}

  // The number and the time are given here.
  void add(const api::Event& event);
  std::uint64_t newest();
  // A page, oldest first. Notes are not stored here; see events/feed.h.
  std::vector<api::Event> after(std::uint64_t last_seen);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
