#include "flr-server/store/tables/dismissals.h"

#include "lib/os/clock.h"

namespace flr::server {

bool Dismissals::contains(const comments::Flag& flag) {
  return database_.exists("SELECT 1 FROM dismissed WHERE revision = ? AND name = ? AND origin = ?",
                          flag.since, flag.name, flag.origin);
}

void Dismissals::add(const comments::Flag& flag, std::string_view user) {
  database_.run(
      "INSERT OR REPLACE INTO dismissed(revision, name, origin, user, time) VALUES (?, ?, ?, ?, ?)",
      flag.since, flag.name, flag.origin, user, now_seconds());
}

void Dismissals::remove(const comments::Flag& flag) {
  database_.run("DELETE FROM dismissed WHERE revision = ? AND name = ? AND origin = ?", flag.since,
                flag.name, flag.origin);
}

}  // namespace flr::server
