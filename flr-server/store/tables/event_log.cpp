#include "flr-server/store/tables/event_log.h"

#include "lib/os/clock.h"

namespace flr::server {

void EventLog::add(const api::Event& event) {
  database_.run(
      "INSERT INTO events(kind, time, user, branch, revision, path, text)"
      " VALUES ( ?, ?, ?, ?, ?, ?, ?)",
      name_of(event.kind), now_seconds(), event.user, event.branch, event.revision, event.path,
      event.text);
}

std::uint64_t EventLog::newest() {
  return database_.number("SELECT max(number) FROM events").value_or(0);
}

std::vector<api::Event> EventLog::after(std::uint64_t last_seen) {
  auto rows = database_.select<std::uint64_t, std::string_view, std::int64_t, std::string,
                               std::string, std::uint64_t, std::string, std::string>(
      "SELECT number, kind, time, user, branch, revision, path, text FROM events"
      " WHERE number > ? ORDER BY number LIMIT 200",
      last_seen);
  std::vector<api::Event> events;
  for (const auto& [number, kind, time, user, branch, revision, path, text] : rows) {
    // A kind that this release does not know must not hold up the events after it.
    const auto known_kind = from_name<api::EventKind>(kind).value_or(api::EventKind::kUnknown);
    events.push_back({number, known_kind, time, user, branch, revision, path, text});
  }
  return events;
}

}  // namespace flr::server
