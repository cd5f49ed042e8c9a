#include "flr-server/accounts/audit_log.h"

#include "lib/os/clock.h"

namespace flr::server {

void AuditLog::add(const api::AuditEntry& entry) {
  file_.take()->run("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", now_seconds(), entry.user,
                    entry.address, entry.event, entry.collection, entry.detail);
}

std::vector<api::AuditEntry> AuditLog::read(const std::string& collection, const api::Audit& page) {
  constexpr std::uint64_t kMaxEntries = 1000;
  constexpr std::size_t kMaxBytes = 4 << 20;
  const auto turn = file_.take();
  auto rows = turn->query(
      "SELECT * FROM audit WHERE number < ?1 AND ?2 IN ('', collection) ORDER BY number DESC LIMIT "
      "?3",
      page.before == 0 ? INT64_MAX : page.before, collection,
      page.limit == 0 ? kMaxEntries : std::min(page.limit, kMaxEntries));
  std::vector<api::AuditEntry> entries;
  for (std::size_t bytes = 0; bytes < kMaxBytes && rows.next(); bytes += rows.view(6).size()) {
    entries.push_back({rows.number(0), rows.integer(1), rows.text(2), rows.text(3), rows.text(4),
                       rows.text(5), rows.text(6)});
  }
  return entries;
}

}  // namespace flr::server
