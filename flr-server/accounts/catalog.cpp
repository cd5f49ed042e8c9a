#include "flr-server/accounts/catalog.h"

#include "flr-server/accounts/audit_log.h"
#include "flr-server/accounts/rights.h"
#include "flr-server/accounts/tokens.h"

namespace flr::server {

std::vector<CatalogEntry> Catalog::read(sqlite::Database& database) {
  constexpr std::uint64_t kFirstFormat = 5;
  std::vector<CatalogEntry> entries;
  if (database.check_format(kAccountsSchema) < kFirstFormat) {
    return entries;
  }
  auto rows = database.select<std::string, std::string, bool, std::uint64_t, std::int64_t>(
      "SELECT file, name, archived, quota, erase_at FROM collections");
  for (const auto& [file, name, archived, quota, erase_at] : rows) {
    auto former =
        database.select<std::string>("SELECT name FROM former_names WHERE file = ?", file);
    entries.push_back({file, name, archived, quota, erase_at, former.all()});
  }
  return entries;
}

void Catalog::put(const CatalogEntry& entry, const std::string& old_name) {
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  // Another row of that name belongs to a file that is gone.
  connection->run("DELETE FROM collections WHERE name = ? OR file = ?", entry.name, entry.file);
  connection->run(
      "INSERT INTO collections(file, name, archived, quota, erase_at) VALUES (?, ?, ?, ?, ?)",
      entry.file, entry.name, entry.is_archived, entry.quota, entry.erase_at);
  connection->run("DELETE FROM former_names WHERE name = ?", entry.name);
  if (old_name != entry.name) {
    connection->run("INSERT OR REPLACE INTO former_names(name, file) VALUES (?, ?)", old_name,
                    entry.file);
    Rights::move_rules(connection.database, old_name, entry.name);
    Tokens::rename_collection(connection.database, old_name, entry.name);
    AuditLog::rename_collection(connection.database, old_name, entry.name);
  }
  transaction.commit();
}

void Catalog::remove(const CatalogEntry& entry) {
  const std::string label = entry.name + " (erased)";
  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  connection->run("DELETE FROM collections WHERE file = ?", entry.file);
  connection->run("DELETE FROM former_names WHERE file = ?", entry.file);
  Rights::move_rules(connection.database, entry.name, std::nullopt);
  Tokens::rename_collection(connection.database, entry.name, label);
  AuditLog::rename_collection(connection.database, entry.name, label);
  transaction.commit();
}

}  // namespace flr::server
