#include "flr-server/store/tables/activity.h"

namespace flr::server {

void Activity::add_revision(std::int64_t time, std::uint64_t bytes) {
  database_.run(
      "INSERT INTO activity(day, revisions, bytes) VALUES (?1 / 86400, 1, ?2)"
      " ON CONFLICT DO UPDATE SET revisions = revisions + 1, bytes = bytes + ?2",
      time, bytes);
}

std::uint64_t Activity::total_bytes() {
  return database_.number("SELECT sum(bytes) FROM activity").value_or(0);
}

std::int64_t Activity::last_day() {
  return database_.select_one<std::int64_t>("SELECT max(day) FROM activity").value_or(0);
}

sqlite::TypedRows<std::int64_t, std::uint64_t> Activity::days_after(std::int64_t day) {
  return database_.select<std::int64_t, std::uint64_t>(
      "SELECT day, revisions FROM activity WHERE day > ?", day);
}

}  // namespace flr::server
