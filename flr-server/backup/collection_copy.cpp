#include "flr-server/backup/collection_copy.h"

#include <fmt/format.h>

#include "flr-server/backup/mirror.h"
#include "flr-server/store/open_writer.h"
#include "flr-server/store/schema.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using Access = sqlite::Database::Access;

PackStore* folder_of(const CollectionCopy& job) {
  return job.copy_storage.is_used() ? job.copy_storage.stores().at(api::Place::kFolder).get()
                                    : nullptr;
}

std::filesystem::path damage_mark_of(const CollectionCopy& job) {
  return job.copy.string() + ".unsound";
}

// A pack that the original has lost is left to the verification, which names its files.
void copy_packs(const CollectionCopy& job, sqlite::Database& database, bool trusts_copies,
                const ReportProgress& progress) {
  Packs packs(database);
  const std::filesystem::path folder =
      job.copy.parent_path().parent_path() / job.copy_storage.settings().folder;
  const std::uint64_t last = packs.last_number();
  for (auto pack = packs.next_after(0); pack; pack = packs.next_after(pack->number)) {
    progress("Copying packs", pack->number, last);
    if (std::filesystem::exists(folder / pack->name) && folder_of(job) != nullptr &&
        (trusts_copies || sha256(folder_of(job)->get(pack->name).value_or("")) == pack->hash)) {
      continue;
    }
    if (const auto whole = job.original_storage.read_pack(pack->name, pack->hash)) {
      folder_of(job)->put(pack->name, whole->bytes);
    }
  }
}

// Free pages, and packs that nothing names, may hold what has been purged.
void tidy_copy(const CollectionCopy& job, sqlite::Database& database) {
  if (const std::uint64_t pages = database.free_page_count()) {
    database.release_free_pages(pages);
  }
  PackStore* folder = folder_of(job);
  if (folder == nullptr) {
    return;
  }
  Packs packs(database);
  for (const std::string& name :
       folder->list(pack_prefix(job.copy, CollectionSettings(database).uuid()))) {
    if (!packs.contains(name)) {
      folder->remove(name);
    }
  }
}

// Fills temp.changed with the objects whose bytes the copy lacks, and drops the bytes that are
// outdated.
void find_changed_objects(sqlite::Database& mirror, bool has_packs) {
  mirror.execute(R"sql(
    CREATE TEMP TABLE changed(number INTEGER PRIMARY KEY);
    INSERT INTO changed SELECT number FROM live.objects new WHERE NOT EXISTS (
      SELECT 1 FROM main.objects old WHERE old.number = new.number AND old.id = new.id
        AND old.encoding = new.encoding AND old.base IS new.base AND old.size = new.size
        AND old.depth = new.depth AND old.span IS new.span);
    INSERT OR IGNORE INTO changed SELECT number FROM live.objects WHERE base IN changed;
    INSERT OR IGNORE INTO changed SELECT object FROM main.blobs old
      WHERE NOT EXISTS (SELECT 1 FROM live.blobs new WHERE new.object = old.object);
    DELETE FROM main.blobs WHERE object IN changed;
    INSERT OR IGNORE INTO changed SELECT object FROM live.blobs new
      WHERE NOT EXISTS (SELECT 1 FROM main.blobs old WHERE old.object = new.object);
  )sql");
  if (has_packs) {
    mirror.execute(R"sql(
      INSERT OR IGNORE INTO changed
      SELECT object FROM main.packed old JOIN main.packs p ON p.number = old.pack
      WHERE NOT EXISTS (
        SELECT 1 FROM live.packed new JOIN live.packs q ON q.number = new.pack
        WHERE new.object = old.object AND new.start = old.start AND new.length = old.length
          AND q.name = p.name))sql");
  }
}

// Whether the original lacks or has changed a row on which the copy's revisions may rest. That is
// usual after a compaction, but so would damage look.
bool has_history_changed(sqlite::Database& mirror) {
  const char* const lacks_an_object = R"sql(
    SELECT 1 FROM main.objects old WHERE NOT EXISTS (
      SELECT 1 FROM live.objects new WHERE new.number = old.number AND new.id = old.id))sql";
  return mirror.exists(lacks_an_object) || lacks_a_row(mirror, "revisions") ||
         lacks_a_row(mirror, "parents");
}

std::uint64_t next_changed(sqlite::Database& mirror, std::uint64_t after) {
  return mirror.number("SELECT min(number) FROM temp.changed WHERE number > ?", after).value_or(0);
}

void copy_changed_blobs(sqlite::Database& mirror, const ReportProgress& progress) {
  const std::uint64_t total = mirror.number("SELECT count(*) FROM temp.changed").value();
  std::uint64_t done = 0;
  for (std::uint64_t number = next_changed(mirror, 0); number != 0;
       number = next_changed(mirror, number)) {
    mirror.run(
        "INSERT OR IGNORE INTO main.blobs(object, data)"
        " SELECT object, data FROM live.blobs WHERE object = ?",
        number);
    progress("Copying what is new", ++done, total);
  }
}

}  // namespace

std::optional<std::string> uuid_in(const std::filesystem::path& file, Access access) {
  try {
    sqlite::Database database(file, access);
    return CollectionSettings(database).uuid();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

bool CollectionCopy::has_sound_copy() const {
  return std::filesystem::exists(copy) && !std::filesystem::exists(damage_mark_of(*this));
}

VerifyResult CollectionCopy::make(const ReportProgress& progress) const {
  const std::filesystem::path staged = copy.string() + ".new";
  remove_database(staged);
  sqlite::Database(original, Access::kRead)
      .copy_to(staged,
               [&](std::uint64_t done, std::uint64_t all) { progress("Copying", done, all); });
  try {
    sqlite::Database database(staged, Access::kReadBackup);
    copy_packs(*this, database, false, progress);
  } catch (const Error& error) {
    // The verification says what is wrong with the file.
    if (error.code() != Code::kCorrupt) {
      throw;
    }
  }
  VerifyResult result = verify_collection(staged, Access::kReadBackup, copy_storage, progress);
  if (!result.is_sound()) {
    replace_file(damage_mark_of(*this), "");
  }
  if (!result.is_sound() && std::filesystem::exists(copy)) {
    remove_database(staged);
    return result;
  }
  std::filesystem::remove(copy.string() + "-wal");
  std::filesystem::rename(staged, copy);
  sync_folder(copy.parent_path());
  if (result.is_sound()) {
    std::filesystem::remove(damage_mark_of(*this));
    sqlite::Database database(copy, Access::kWrite);
    tidy_copy(*this, database);
  }
  return result;
}

void CollectionCopy::require_continuation() const {
  sqlite::Database database(copy, Access::kReadBackup);
  database.attach_for_reading(original, "live");
  const auto lost = database.number(R"sql(
    SELECT number FROM main.revisions old
    WHERE number = (SELECT max(number) FROM main.revisions) AND NOT EXISTS (
      SELECT 1 FROM live.revisions new WHERE new.number = old.number AND new.id = old.id))sql");
  if (lost) {
    throw not_its_backup(fmt::format("it has revision {} of {}, which the data folder has lost",
                                     *lost, quote(copy.stem().string())));
  }
  const bool is_ahead = database.exists(R"sql(
    SELECT 1 FROM main.sqlite_sequence old
    WHERE seq > (SELECT total(seq) FROM live.sqlite_sequence WHERE name = old.name)
    UNION ALL SELECT 1
    WHERE (SELECT max(number) FROM main.events)
      > (SELECT coalesce(max(number), 0) FROM live.events))sql");
  if (is_ahead) {
    throw not_its_backup(
        fmt::format("it has a newer state of {} than the data folder, such as a shelf",
                    quote(copy.stem().string())));
  }
}

VerifyResult CollectionCopy::update(const ReportProgress& progress) const {
  Graph graph;
  Store store(open_mirror(copy, original, kCollectionSchema), graph, copy_storage);
  sqlite::Database& mirror = store.database;
  VerifyResult result;
  {
    sqlite::Transaction transaction(mirror);
    const NewParts parts{has_history_changed(mirror) ? 1 : store.history.count() + 1,
                         std::bind_front(next_changed, std::ref(mirror))};
    progress("Comparing", 0, 0);
    find_changed_objects(mirror, store.packs.are_in_format());
    mirror_tables(mirror, "blobs");
    copy_changed_blobs(mirror, progress);
    copy_packs(*this, mirror, true, progress);
    result = verify_new_parts(store, copy_storage, parts, progress);
    if (result.is_sound()) {
      transaction.commit();
    }
  }
  tidy_copy(*this, mirror);
  return result;
}

}  // namespace flr::server
