// The pages for admins: the server's users and collections, a collection's roles, and the audit
// log.
#include "fcgi/api/api.h"
#include "fcgi/pages/pages.h"

namespace flr::web {

Response admin_page(Visit& visit) {
  Value users = get_users(visit);
  return visit.page("admin", "Admin",
                    {{"users", std::move(users)}, {"collections", get_collections(visit)}});
}

Response settings_page(Visit& visit) {
  return visit.page("settings", "Settings", get_roles(visit).as<Data>());
}

Response audit_page(Visit& visit) {
  return visit.page("audit", "Audit log", {{"entries", audit_entries(visit)}});
}

}  // namespace flr::web
