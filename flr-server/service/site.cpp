#include "flr-server/service/site.h"

#include "flr-server/log.h"
#include "lib/os/clock.h"

namespace flr::server {

void Site::erase_collection(const std::string& name) {
  // The index quotes the collection's comments, so a kill must not leave it behind.
  if (const Collections::Entry entry = collections.find(name); entry && entry->erase_at != 0) {
    comments.of(name).erase();
  }
  collections.erase(name, [&](const CatalogEntry& entry) { accounts.catalog.remove(entry); });
}

void Site::erase_expired_collections() {
  // A kill may have come between the removal of a file and that of its entry.
  for (const CatalogEntry& entry : accounts.catalog.entries()) {
    if (entry.erase_at != 0 && !collections.find(entry.name)) {
      accounts.catalog.remove(entry);
    }
  }
  for (const Collections::Entry& entry : collections.entries()) {
    if (entry->erase_at != 0 && entry->erase_at <= now_seconds()) {
      erase_collection(entry->name);
      accounts.audit.add(AuditEvent::kCollectionErased,
                         {.user = "(server)", .address = "local", .detail = entry->name});
      log_event(AuditEvent::kCollectionErased, {{"detail", entry->name}});
    }
  }
}

}  // namespace flr::server
