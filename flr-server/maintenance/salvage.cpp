#include "flr-server/maintenance/salvage.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/store/open_writer.h"
#include "flr-server/store/schema.h"
#include "flr-server/store/tables/packs.h"
#include "lib/base/error.h"
#include "lib/os/clock.h"
#include "lib/os/file.h"

namespace flr::server {
namespace {

// Copies into the new file from the attached files `broken` and `backup`. The names of tables come
// from our own schema.
class RowCopier {
 public:
  RowCopier(sqlite::Database& database, bool has_backup)
      : database_(database), has_backup_(has_backup) {}

  // Returns whether every row could be read.
  bool copy_table(const std::string& table, bool has_row_numbers) {
    columns_ = columns_shared_with("main", table).value();
    database_.execute("DELETE FROM main." + table);
    if (try_to_copy(table, "true")) {
      return true;
    }
    if (has_row_numbers) {
      copy_in_runs(table);
    }
    // Blobs are restored later, by their objects' ids, because the backup may hold the same object
    // in another encoding.
    if (has_backup_ && table != "blobs") {
      copy_from_backup(table);
    }
    return false;
  }

 private:
  // The columns that the table has both in the new file and in the attached `file`, as a list for
  // SQL. Returns nullopt if that file lacks the table.
  std::optional<std::string> columns_shared_with(std::string_view file, const std::string& table) {
    return database_.text(
        "SELECT group_concat(format('[%s]', name)) FROM pragma_table_info(?1, 'main')"
        " WHERE name IN (SELECT name FROM pragma_table_info(?1, ?2))",
        table, file);
  }

  // The backup may have another format. A column that it lacks gets its default.
  void copy_from_backup(const std::string& table) {
    if (const std::optional<std::string> columns = columns_shared_with("backup", table)) {
      database_.execute(fmt::format(
          "INSERT OR IGNORE INTO main.{0}({1}) SELECT {1} FROM backup.{0}", table, *columns));
    }
  }

  // Copies the broken file's rows that meet an SQL condition: all of them, or none.
  bool try_to_copy(const std::string& table, const std::string& condition) {
    try {
      database_.execute(fmt::format(
          "INSERT OR IGNORE INTO main.{0}({1}) SELECT {1} FROM broken.{0} NOT INDEXED WHERE {2}",
          table, columns_, condition));
      return true;
    } catch (const Error& error) {
      if (error.code() == Code::kNoSpace) {
        throw;
      }
      return false;
    }
  }

  // Copies ranges of rowids, and single rows where a range fails, to get past broken pages. It
  // stops at the table's end, or after so many consecutive failures that the end itself must be
  // broken.
  void copy_in_runs(const std::string& table) {
    constexpr std::uint64_t kRun = 256;
    constexpr std::uint64_t kMaxFailures = 100'000;
    for (std::uint64_t first = 0, failures = 0; failures < kMaxFailures; first += kRun) {
      if (try_to_copy(table, fmt::format("rowid >= {} AND rowid < {}", first, first + kRun))) {
        failures = 0;
        if (!has_rows_from(table, first + kRun)) {
          return;
        }
        continue;
      }
      for (std::uint64_t row = first; row < first + kRun; ++row) {
        failures = try_to_copy(table, fmt::format("rowid = {}", row)) ? 0 : failures + 1;
      }
    }
  }

  // Whether the broken table has a rowid of at least `first`. Returns true if that is unreadable.
  bool has_rows_from(const std::string& table, std::uint64_t first) {
    try {
      database_.execute(fmt::format(
          "DELETE FROM temp.found;"
          " INSERT INTO temp.found(number) SELECT rowid FROM broken.{} WHERE rowid >= {} LIMIT 1",
          table, first));
      return database_.exists("SELECT 1 FROM temp.found");
    } catch (const Error&) {
      return true;
    }
  }

  sqlite::Database& database_;
  const bool has_backup_;
  std::string columns_;  // Of the table that is being copied.
};

// Returns the name of each table, and whether it has rowids.
std::vector<std::tuple<std::string, bool>> tables_of(sqlite::Database& database) {
  auto rows = database.select<std::string, bool>(
      "SELECT name, NOT wr FROM pragma_table_list"
      " WHERE schema = 'main' AND name NOT LIKE 'sqlite%'");
  return rows.all();
}

Error nothing_readable(const std::filesystem::path& file, const Error& error) {
  return {Code::kCorrupt, "nothing in " + file.filename().string() + " can be read", error.cause(),
          "move it and its -wal file away, and copy the backup's file in its place"};
}

// The schema up to this file's format. The later steps run when the new file is first served.
sqlite::Schema schema_of(const std::filesystem::path& file) {
  sqlite::Schema schema = kCollectionSchema;
  try {
    sqlite::Database database(file, sqlite::Database::Access::kRead);
    const std::uint64_t format = database.number("PRAGMA user_version").value();
    schema.steps = schema.steps.first(std::clamp<std::size_t>(format, 1, schema.steps.size()));
  } catch (const Error& error) {
    throw nothing_readable(file, error);
  }
  return schema;
}

void attach_broken(sqlite::Database& database, const std::filesystem::path& file) {
  try {
    database.run("ATTACH ? AS broken", file.string());
    database.number("SELECT 1 FROM broken.objects LIMIT 0");
  } catch (const Error& error) {
    throw nothing_readable(file, error);
  }
}

// Format 1 does not say which renames were guessed. An import declares none, so all of its renames
// were, and a merge must not trust them as it does declared ones.
void mark_imported_renames_as_guessed(sqlite::Database& database) {
  if (database.number(
          "SELECT 1 FROM pragma_table_info('renames', 'main') WHERE name = 'guessed'")) {
    database.execute(
        "UPDATE main.renames SET guessed = 1"
        " WHERE revision NOT IN (SELECT revision FROM main.commit_keys WHERE revision NOT NULL)");
  }
}

// The backup may say that an object is in a pack which it has left since.
void drop_stale_places(sqlite::Database& database) {
  database.execute(
      "DELETE FROM main.packed WHERE object IN (SELECT object FROM main.blobs)"
      " OR object NOT IN (SELECT number FROM main.objects WHERE state != 2);"
      "UPDATE main.packs SET has_gap = size > (SELECT total(length) FROM main.packed WHERE pack = "
      "number)");
}

}  // namespace

Salvage salvage_collection(const std::filesystem::path& file,
                           const std::optional<std::filesystem::path>& backup,
                           const ReportProgress& progress) {
  namespace fs = std::filesystem;
  Salvage salvage{fmt::format("{}.damaged-{}", file.string(), now_seconds())};
  const fs::path staged = file.string() + ".new";
  fs::remove(staged);
  {
    const auto database = open_writer(staged, schema_of(file), sqlite::Database::Access::kCreate);
    database->execute(
        "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF;"
        "CREATE TEMP TABLE found(number)");
    const auto tables = tables_of(*database);
    attach_broken(*database, file);
    if (backup) {
      database->attach_backup(*backup, "backup");
    }
    RowCopier copier(*database, backup.has_value());
    for (std::size_t done = 0; const auto& [table, has_row_numbers] : tables) {
      progress("Copying what can be read", done++, tables.size());
      if (!copier.copy_table(table, has_row_numbers)) {
        salvage.tables.push_back(table);
      }
    }
    const bool lost_renames = std::ranges::count(salvage.tables, "renames") > 0;
    if (lost_renames && backup && database->number("PRAGMA backup.user_version") == 1) {
      mark_imported_renames_as_guessed(*database);
    }
    database->execute(
        "DELETE FROM main.blobs WHERE object NOT IN (SELECT number FROM main.objects)");
    if (Packs(*database).are_in_format()) {
      drop_stale_places(*database);
    }
  }
  File::open(staged, Open::kRead).sync();

  // Link and then rename, so that `file` exists at every moment. Move the old write-ahead log away
  // first, or SQLite would apply it to the new file.
  fs::create_hard_link(file, salvage.old_file);
  if (fs::exists(file.string() + "-wal")) {
    fs::rename(file.string() + "-wal", salvage.old_file.string() + "-wal");
  }
  fs::rename(staged, file);
  sync_folder(file.parent_path());
  return salvage;
}

}  // namespace flr::server
