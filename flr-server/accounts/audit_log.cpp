#include "flr-server/accounts/audit_log.h"

#include "flr-server/log.h"

#include "lib/os/clock.h"

namespace flr::server {

void AuditLog::add(AuditEvent event, const Fields& fields) {
  file_.lock()->run(
      "INSERT INTO audit(time, user, address, event, collection, detail)"
      " VALUES ( ?, ?, ?, ?, ?, ?)",
      now_seconds(), fields.user, fields.address, name_of(event), fields.collection, fields.detail);
}

void AuditLog::add_own(AuditEvent event, std::string_view detail, std::string_view collection) {
  add(event, {.user = "(server)", .address = "local", .collection = collection, .detail = detail});
  if (collection.empty()) {
    log_event(event, {{"detail", detail}});
  } else {
    log_event(event, {{"collection", collection}, {"detail", detail}});
  }
}

std::vector<api::AuditEntry> AuditLog::read(const std::string& collection, const api::Audit& page) {
  constexpr std::uint64_t kMaxEntries = 1000;
  constexpr std::size_t kMaxBytes = 4 << 20;
  const auto connection = file_.lock();
  auto rows = connection->select<std::uint64_t, std::int64_t, std::string, std::string, std::string,
                                 std::string, std::string>(
      "SELECT number, time, user, address, event, collection, detail FROM audit"
      " WHERE number < ?1 AND ?2 IN ('', collection) ORDER BY number DESC LIMIT ?3",
      page.before == 0 ? INT64_MAX : page.before, collection,
      page.limit == 0 ? kMaxEntries : std::min(page.limit, kMaxEntries));
  std::vector<api::AuditEntry> entries;
  std::size_t bytes = 0;
  for (const auto& [number, time, user, address, event, in_collection, detail] : rows) {
    entries.push_back({number, time, user, address, event, in_collection, detail});
    bytes += detail.size();
    if (bytes >= kMaxBytes) {
      break;
    }
  }
  return entries;
}

}  // namespace flr::server
