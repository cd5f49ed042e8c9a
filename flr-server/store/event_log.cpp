#include "flr-server/store/event_log.h"

#include "lib/os/clock.h"

namespace flr::server {

void EventLog::add(const api::Event& event) {
  database_.run("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", name_of(event.kind),
                now_seconds(), event.user, event.branch, event.revision, event.path, event.text);
}

std::uint64_t EventLog::newest() {
  return database_.number("SELECT max(number) FROM events").value_or(0);
}

std::vector<api::Event> EventLog::after(std::uint64_t number) {
  std::vector<api::Event> events;
  auto rows =
      database_.query("SELECT * FROM events WHERE number > ? ORDER BY number LIMIT 200", number);
  while (rows.next()) {
    events.push_back({rows.number(0), parse_name<api::EventKind>(rows.view(1)), rows.integer(2),
                      rows.text(3), rows.text(4), rows.number(5), rows.text(6), rows.text(7)});
  }
  return events;
}

}  // namespace flr::server
