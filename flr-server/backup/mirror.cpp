#include "flr-server/backup/mirror.h"

#include <fmt/format.h>

#include "lib/base/error.h"

namespace flr::server {
namespace {

// The condition that the rows `old` and `new` are equal.
std::string same_row(sqlite::Database& mirror, const std::string& table) {
  const char* const sql =
      "SELECT group_concat(format('old.[%s] IS new.[%s]', name, name), ' AND ') FROM "
      "pragma_table_info(?, 'main')";
  return mirror.text(sql, table).value();
}

void mirror_table(sqlite::Database& mirror, const std::string& table) {
  const char* const sql =
      "SELECT group_concat(format('[%s]', name)) FROM pragma_table_info(?, 'main')";
  const std::string columns = mirror.text(sql, table).value();
  mirror.execute(fmt::format(
      "DELETE FROM main.{0} AS old WHERE NOT EXISTS (SELECT 1 FROM live.{0} AS new WHERE {1});"
      "INSERT INTO main.{0}({2}) SELECT {2} FROM live.{0} AS new"
      " WHERE NOT EXISTS (SELECT 1 FROM main.{0} AS old WHERE {1})",
      table, same_row(mirror, table), columns));
}

}  // namespace

bool lacks_a_row(sqlite::Database& mirror, const std::string& table) {
  mirror.execute(
      fmt::format("CREATE TEMP TABLE IF NOT EXISTS found(one); DELETE FROM temp.found;"
                  "INSERT INTO temp.found SELECT 1 FROM main.{0} AS old"
                  " WHERE NOT EXISTS (SELECT 1 FROM live.{0} AS new WHERE {1}) LIMIT 1",
                  table, same_row(mirror, table)));
  return mirror.exists("SELECT 1 FROM temp.found");
}

Error not_its_backup(const std::string& cause) {
  return {Code::kConflict, "cannot update that backup", cause,
          "keep it, and back up into a new folder"};
}

std::unique_ptr<sqlite::Database> open_mirror(const std::filesystem::path& copy,
                                              const std::filesystem::path& original,
                                              const sqlite::Schema& schema) {
  using Access = sqlite::Database::Access;
  sqlite::Schema used = schema;
  used.steps = schema.steps.first(sqlite::Database(original, Access::kRead).check_format(schema));
  auto mirror = std::make_unique<sqlite::Database>(copy, Access::kWrite);
  if (mirror->check_format(schema) > used.steps.size()) {
    throw not_its_backup("it has a newer format than the data folder");
  }
  // With a write-ahead log, even one who cannot write to the backup sees it whole after a kill.
  mirror->execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = FILE");
  mirror->migrate(used);
  // A page that is freed and used again in one transaction could keep a part of a purged secret.
  mirror->execute("PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON");
  mirror->attach_for_reading(original, "live");
  return mirror;
}

void mirror_tables(sqlite::Database& mirror, std::string_view left_out) {
  if (mirror.number("PRAGMA live.user_version") != mirror.number("PRAGMA main.user_version")) {
    throw Error(Code::kBusy, "the server has upgraded a file meanwhile", "", "run this again");
  }
  // Inserting rows changes sqlite_sequence, so that comes last.
  auto tables = mirror.select<std::string>(
      "SELECT name FROM pragma_table_list WHERE schema = 'main' AND name NOT IN ('sqlite_schema', "
      "?)"
      " ORDER BY name = 'sqlite_sequence'",
      left_out);
  for (const std::string& table : tables.all()) {
    mirror_table(mirror, table);
  }
}

}  // namespace flr::server
