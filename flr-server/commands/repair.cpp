#include <fmt/format.h>

#include <algorithm>

#include "flr-server/admin_session.h"
#include "flr-server/backup/collection_copy.h"
#include "flr-server/commands/commands.h"
#include "flr-server/commands/verify_report.h"
#include "flr-server/maintenance/salvage.h"
#include "flr-server/store/collection.h"
#include "flr-server/store/schema.h"
#include "lib/base/text.h"
#include "lib/remote/healing.h"

namespace flr::server {
namespace {

namespace fs = std::filesystem;

// A collection in a backup, which may have an older format. Whatever is read from it is checked
// against its id.
class BackupCollection {
 public:
  explicit BackupCollection(const fs::path& file)
      : storage_(DataPaths(file.parent_path().parent_path())),
        store_(std::make_unique<sqlite::Database>(file, sqlite::Database::Access::kReadBackup),
               graph_, storage_) {
    store_.database.check_format(kCollectionSchema);
  }

  // Sends the server those of the objects that the backup has intact. Returns how many it sent.
  std::size_t send(const remote::Session& session, const std::unordered_set<Id>& ids) {
    // In the order of their numbers, a list comes after what it names.
    std::vector<ObjectRow> rows;
    for (const Id& id : ids) {
      if (const auto row = store_.objects.find_unpurged(id)) {
        rows.push_back(*row);
      }
    }
    std::ranges::sort(rows, {}, &ObjectRow::number);
    cli::StatusLine status;
    const ReportProgress progress = progress_on(status, session.collection());
    std::size_t sent = 0;
    for (const ObjectRow& row : rows) {
      progress("Repairing", sent, rows.size());
      sent += send_one(session, row) ? 1 : 0;
    }
    return sent;
  }

 private:
  bool send_one(const remote::Session& session, const ObjectRow& row) {
    if (!store_.objects.is_readable(row)) {
      return false;
    }
    // While a list was unreadable, nobody could tell whether its pieces were missing too. Ask now.
    const std::string bytes = store_.objects.read(row);
    if (row.id.kind() == ObjectKind::kList) {
      api::FindMissing question;
      for (const Piece& piece : parse_list(bytes)) {
        question.ids.push_back(piece.id);
      }
      const std::vector<Id> missing = session.call(question).ids;
      const std::unordered_set<Id> pieces(missing.begin(), missing.end());
      if (send(session, pieces) < pieces.size()) {
        return false;
      }
    }
    session.call(api::PutObjects{{api::pack_object(row.id, bytes)}});
    return true;
  }

  Storage storage_;
  Graph graph_;
  Store store_;
};

void rebuild_file(const DataFolder& folder, const CatalogEntry& entry,
                  const std::optional<fs::path>& backup_file) {
  const std::string& name = entry.name;
  const std::optional<File> lock = folder.try_lock();
  if (!lock) {
    throw Error(Code::kBusy, "cannot repair " + quote(name),
                "its file has to be rebuilt, and the server is using it",
                "stop the server, then run this again");
  }
  Salvage salvage;
  {
    cli::StatusLine status;
    salvage =
        salvage_collection(folder.collection(entry.file), backup_file, progress_on(status, name));
  }
  fmt::print("{}: rebuilt its file. The old one is {}.\n", name, quote(salvage.old_file.string()));
  std::erase(salvage.tables, "blobs");
  if (!salvage.tables.empty()) {
    fmt::print("  Rows that could not be read {}, in: {}\n",
               backup_file ? "are now as the backup has them" : "are lost",
               fmt::join(salvage.tables, ", "));
  }
}

bool repair_collection(const DataFolder& folder, const CatalogEntry& entry,
                       const std::optional<fs::path>& backup_file) {
  const std::string& name = entry.name;
  const fs::path file = folder.collection(entry.file);
  Storage storage(folder);
  VerifyResult result = verify_with_progress(file, storage);
  if (result.is_file_broken) {
    rebuild_file(folder, entry, backup_file);
    result = verify_with_progress(file, storage);
  }
  // Repairing a folder listing may reveal more damage below it, so repeat until nothing changes.
  while (backup_file && !result.damaged.empty()) {
    const std::size_t sent = BackupCollection(*backup_file)
                                 .send(AdminSession(folder.root()).session(name), result.damaged);
    const auto before = std::exchange(result, verify_with_progress(file, storage)).damaged;
    fmt::print("{}: took {} from the backup.\n", name, count_of(sent, "object"));
    if (result.damaged == before) {
      break;
    }
  }
  return print_verify_result(name, result);
}

// After an erasure, a later collection may have got the same file name.
bool is_backup_of(const fs::path& backup_file, const fs::path& file) {
  const auto own = uuid_in(file, sqlite::Database::Access::kRead);
  const auto other = uuid_in(backup_file, sqlite::Database::Access::kReadBackup);
  return fs::exists(backup_file) && (!own || !other || own == other);
}

int run_repair(const cli::Arguments& arguments) {
  const DataFolder folder = DataFolder::open(arguments.required("data"));
  const fs::path backup = arguments.word(0);
  if (!arguments.words.empty() && !fs::is_directory(DataPaths(backup).collections())) {
    throw Error(Code::kNotFound, quote(backup.string()) + " is not a backup",
                "it has no folder 'collections'", "name a folder that 'flr-server backup' made");
  }
  bool is_sound = verify_accounts(folder.accounts());
  for (const CatalogEntry& entry : collections_in(folder, {})) {
    const fs::path backup_file = DataPaths(backup).collection(entry.file);
    const bool is_in_backup =
        !backup.empty() && is_backup_of(backup_file, folder.collection(entry.file));
    is_sound &=
        repair_collection(folder, entry, is_in_backup ? std::optional(backup_file) : std::nullopt);
  }
  if (!is_sound) {
    throw Error(Code::kCorrupt, "some damage is left", "",
                "try another backup, or 'flr repair' in working copies that have those files; "
                "'flr purge' gives up a version, and 'flr-server compact' what no revision uses");
  }
  return 0;
}

}  // namespace

cli::Command repair_command() {
  return {.name = "repair",
          .words = "[BACKUP]",
          .summary = "Replace damaged content with a backup's",
          .details =
              "Newer revisions stay. A file whose structure is broken is rebuilt first, for which "
              "the server must be stopped. Without BACKUP it does only that. BACKUP is only read.",
          .options = {kDataOption},
          .examples = {"flr-server repair /backups/flr --data /srv/flr"},
          .run = run_repair};
}

}  // namespace flr::server
