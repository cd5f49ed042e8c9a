#include "flr-server/store/open_writer.h"

namespace flr::server {

std::unique_ptr<sqlite::Database> open_writer(const std::filesystem::path& path,
                                              const sqlite::Schema& schema,
                                              sqlite::Database::Access access) {
  auto database =
      std::make_unique<sqlite::Database>(path, access, sqlite::Database::LogWrites::kGathered);
  // These two take effect only on an empty file.
  if (access == sqlite::Database::Access::kCreate) {
    database->execute("PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL");
  }
  database->execute("PRAGMA synchronous = FULL");
  database->migrate(schema);
  // The cache holds a whole upload batch, so that no page is written to the log twice.
  database->execute(
      "PRAGMA journal_mode = WAL; PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 4096;"
      "PRAGMA journal_size_limit = 67108864");
  return database;
}

}  // namespace flr::server
