#include "flr-server/store/tables/touched_paths.h"

namespace flr::server {

void TouchedPaths::add(std::string_view path, std::uint64_t revision) {
  database_.run("INSERT OR IGNORE INTO touched(path, revision) VALUES (?, ?)", path, revision);
}

bool TouchedPaths::contains(std::string_view path) {
  return database_.exists("SELECT 1 FROM touched WHERE path = ?1 AND sees_into(?1)", path);
}

sqlite::TypedRows<std::uint64_t> TouchedPaths::after(std::string_view path,
                                                     std::uint64_t revision) {
  return database_.select<std::uint64_t>(
      "SELECT revision FROM touched WHERE path = ?1 AND revision > ?2 AND sees_into(?1)"
      " ORDER BY revision",
      path, revision);
}

sqlite::TypedRows<std::uint64_t> TouchedPaths::up_to(std::string_view path,
                                                     std::uint64_t revision) {
  return database_.select<std::uint64_t>(
      "SELECT revision FROM touched WHERE path = ?1 AND revision <= ?2 AND sees_into(?1)"
      " ORDER BY revision DESC",
      path, revision);
}

sqlite::TypedRows<std::uint64_t, std::optional<std::string>> TouchedPaths::with_renames_up_to(
    std::string_view path, std::uint64_t revision) {
  return database_.select<std::uint64_t, std::optional<std::string>>(
      "SELECT t.revision, iif(sees(r.source), r.source, NULL)"
      " FROM touched t LEFT JOIN renames r USING (revision, path)"
      " WHERE t.path = ?1 AND t.revision <= ?2 AND sees_into(?1) ORDER BY t.revision DESC",
      path, revision);
}

sqlite::TypedRows<std::string> TouchedPaths::attribute_files() {
  return database_.select<std::string>(
      "SELECT DISTINCT path FROM touched INDEXED BY attribute_files"
      " WHERE path GLOB '*.flrattributes'");
}

}  // namespace flr::server
