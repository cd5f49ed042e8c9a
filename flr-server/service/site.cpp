#include "flr-server/service/site.h"

#include "flr-server/maintenance/packing.h"
#include "lib/os/clock.h"

namespace flr::server {

void Site::erase_collection(const std::string& name) {
  if (const Collections::Entry entry = collections.find(name); entry && entry->erase_at != 0) {
    // From here on it cannot be restored, since some of its packs may be gone.
    const Collections::Entry expired = collections.change(
        name,
        [](CatalogEntry& changed) { changed.erase_at = std::min(changed.erase_at, now_seconds()); },
        [&](const CatalogEntry& changed, const std::string& old_name) {
          accounts.catalog.put(changed, old_name);
        });
    if (expired->erase_at != 0) {
      delete_all_packs(collections.open(name));
    }
    // The index quotes the collection's comments, so a kill must not leave it behind.
    comments.of(name).erase();
    previews.forget_all();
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
      accounts.audit.add_own(AuditEvent::kCollectionErased, entry->name);
    }
  }
}

}  // namespace flr::server
