#include "flr-server/store/tables/dismissals.h"

#include "lib/os/clock.h"

namespace flr::server {

std::set<Dismissal> Dismissals::all() {
  std::set<Dismissal> dismissals;
  for (auto [revision, name, origin] : database_.select<std::uint64_t, std::string, std::uint64_t>(
           "SELECT revision, name, origin FROM dismissed")) {
    dismissals.insert({revision, std::move(name), origin});
  }
  return dismissals;
}

void Dismissals::add(const Dismissal& dismissal, std::string_view user) {
  database_.run(
      "INSERT OR REPLACE INTO dismissed(revision, name, origin, user, time) VALUES (?, ?, ?, ?, ?)",
      dismissal.revision, dismissal.name, dismissal.origin, user, now_seconds());
}

void Dismissals::remove(const Dismissal& dismissal) {
  database_.run("DELETE FROM dismissed WHERE revision = ? AND name = ? AND origin = ?",
                dismissal.revision, dismissal.name, dismissal.origin);
}

}  // namespace flr::server
