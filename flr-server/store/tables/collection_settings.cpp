#include "flr-server/store/tables/collection_settings.h"

#include "lib/api/call.h"

namespace flr::server {

std::string CollectionSettings::uuid() {
  return database_.text("SELECT value FROM settings WHERE name = 'uuid'").value();
}

std::string CollectionSettings::default_branch() {
  return database_.text("SELECT value FROM settings WHERE name = 'default-branch'")
      .value_or(std::string(api::kDefaultBranch));
}

void CollectionSettings::set_default_branch(std::string_view name) {
  database_.run("INSERT OR REPLACE INTO settings(name, value) VALUES ('default-branch', ?)", name);
}

}  // namespace flr::server
