// accounts.db is what makes a data folder, so it gets its name last: a new backup that was cut off
// can never be served. It is also read last, so that it has the roles of every collection.
#include <fmt/format.h>

#include <set>

#include "flr-server/accounts/accounts_file.h"
#include "flr-server/accounts/audit_log.h"
#include "flr-server/backup/collection_copy.h"
#include "flr-server/backup/mirror.h"
#include "flr-server/backup/other_files.h"
#include "flr-server/commands/commands.h"
#include "flr-server/commands/verify_report.h"
#include "flr-server/store/open_writer.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

namespace fs = std::filesystem;
using Access = sqlite::Database::Access;

constexpr std::string_view kUnfinishedMark = "unfinished-backup";

class Backup {
 public:
  Backup(const DataFolder& source, const fs::path& target) : source_(source), target_(target) {}

  // Takes the destination for itself. Returns whether that holds a backup to update.
  bool prepare(bool may_update) {
    const fs::path& root = target_.root();
    const std::string failure = "cannot back up into " + quote(root.string());
    if (is_within(fs::weakly_canonical(fs::absolute(root)).string(),
                  fs::canonical(source_.root()).string())) {
      throw Error(Code::kInvalid, failure, "it is inside the data folder",
                  "name a folder elsewhere, best on another disk");
    }
    const bool is_unfinished = fs::exists(root / kUnfinishedMark);
    const bool is_update = may_update && !is_unfinished && fs::exists(target_.accounts());
    if (is_update && fs::exists(target_.lock())) {
      throw Error(Code::kExists, failure, "it has been served, so it may have work of its own",
                  "name a new folder");
    }
    if (!is_update && !is_unfinished && fs::exists(root) &&
        (!fs::is_directory(root) || !fs::is_empty(root))) {
      throw Error(Code::kExists, failure, "it is not an empty folder",
                  "name a new folder; a backup never replaces another, unless --update brings that "
                  "up to date");
    }
    fs::create_directories(root);
    lock_ = File::open(root, Open::kFolderLock);
    if (!lock_.try_lock()) {
      throw Error(Code::kBusy, failure, "another backup is writing to it",
                  "wait until that is done");
    }
    if (!is_update) {
      fs::permissions(root, fs::perms::owner_all);
      File::open(root / kUnfinishedMark, Open::kWrite);
      sync_folder(root);
      fs::remove(target_.accounts());
      fs::remove_all(target_.collections());
    }
    fs::create_directory(target_.collections());
    return is_update;
  }

  // These two return whether all is sound.
  bool make() {
    copy_other_files(source_, storage_, target_);
    bool is_sound = copy_collections();
    const fs::path accounts = target_.root() / "accounts.db.new";
    fs::remove(accounts);
    sqlite::Database(source_.accounts(), Access::kRead).copy_to(accounts, [](auto... /*nothing*/) {
    });
    is_sound &= verify_accounts(accounts, Access::kReadBackup);
    fs::rename(accounts, target_.accounts());
    fs::remove(target_.root() / kUnfinishedMark);
    sync_folder(target_.root());
    sync_folder(target_.root() / "..");
    return is_sound;
  }

  // The accounts also come first, so that after a kill no content is newer than the rules that hide
  // it.
  bool update() {
    const std::vector<CatalogEntry> gone = check_and_find_gone();
    if (!verify_accounts(source_.accounts())) {
      return false;
    }
    copy_other_files(source_, storage_, target_);
    bool is_sound = true;
    for (const CatalogEntry& entry : gone) {
      if (fs::exists(source_.collection(entry.file)) || may_have_been_erased(entry)) {
        set_aside(entry);
      } else {
        fmt::print(
            "{}: DAMAGED. The data folder has lost its file; copy the backup's into its place.\n",
            entry.name);
        is_sound = false;
      }
    }
    update_accounts();
    is_sound &= copy_collections();
    update_accounts();
    return is_sound;
  }

 private:
  // Refuses another server's backup, and one that has more than the data folder. Returns the
  // backup's collections that the data folder no longer has.
  std::vector<CatalogEntry> check_and_find_gone() {
    const std::vector<CatalogEntry> entries = collections_in(target_, {});
    std::vector<CatalogEntry> gone;
    for (const CatalogEntry& entry : entries) {
      const CollectionCopy job{source_.collection(entry.file), storage_,
                               target_.collection(entry.file), storage_};
      const auto uuid = uuid_in(job.original, Access::kRead);
      if (!fs::exists(job.original) || (uuid && uuid != uuid_in(job.copy, Access::kReadBackup))) {
        gone.push_back(entry);
      } else if (job.has_sound_copy()) {
        job.require_continuation();
      }
    }
    if (!gone.empty() && gone.size() == entries.size()) {
      throw not_its_backup("the data folder has none of its collections");
    }
    return gone;
  }

  // An erasure removes the catalog's entry, which a collection of the first release may never have
  // had.
  bool may_have_been_erased(const CatalogEntry& entry) {
    sqlite::Database accounts(source_.accounts(), Access::kRead);
    return std::ranges::count(Catalog::read(accounts), entry.file, &CatalogEntry::file) == 0 &&
           AuditLog::has_event(accounts, AuditEvent::kCollectionErased);
  }

  // It may have been lost by mistake, so only an admin deletes it.
  void set_aside(const CatalogEntry& entry) {
    const fs::path file = target_.collection(entry.file);
    const fs::path folder =
        target_.root() / "gone" / fmt::format("{}-{}", entry.file, now_seconds());
    fs::create_directories(folder);
    // Closing it brings in a log that a kill has left.
    sqlite::Database(file, Access::kWrite).number("PRAGMA user_version");
    fs::rename(file, folder / file.filename());
    remove_database(file);
    if (const fs::path packs = target_.root() / kBackupPacks / entry.file; fs::exists(packs)) {
      fs::rename(packs, folder / entry.file);
    }
    fmt::print(
        "{}: the data folder no longer has it. Its backup is now in {}, until you delete that.\n",
        entry.name, quote(folder.string()));
  }

  void update_accounts() {
    const auto mirror = open_mirror(target_.accounts(), source_.accounts(), kAccountsSchema);
    sqlite::Transaction transaction(*mirror);
    mirror_tables(*mirror);
    transaction.commit();
  }

  bool copy_collections() {
    Storage own_storage(target_);
    bool is_sound = true;
    for (const CatalogEntry& entry : collections_in(source_, {})) {
      const CollectionCopy job{source_.collection(entry.file), storage_,
                               target_.collection(entry.file), own_storage};
      const File hold = storage_.is_used() ? storage_.hold_packs() : File();
      if (!fs::exists(job.original)) {
        fmt::print("{}: it has been erased meanwhile.\n", entry.name);
        continue;
      }
      std::optional<cli::StatusLine> status(std::in_place);
      const ReportProgress progress = progress_on(*status, entry.name);
      const VerifyResult result = job.has_sound_copy() ? job.update(progress) : job.make(progress);
      status.reset();
      is_sound &= print_verify_result(entry.name, result);
    }
    sync_folder(target_.collections());
    return is_sound;
  }

  const DataFolder& source_;
  Storage storage_{source_};
  const DataPaths target_;
  File lock_;
};

int run_backup(const cli::Arguments& arguments) {
  const DataFolder source = DataFolder::open(arguments.required("data"));
  const std::string target = arguments.word(0);
  const std::int64_t began = now_seconds();
  Backup backup(source, target);
  const bool is_update = backup.prepare(arguments.has("update"));
  if (is_update && !backup.update()) {
    throw Error(Code::kCorrupt, "what is named above as damaged was not updated",
                "the backup keeps its earlier state of that",
                "run 'flr-server verify', repair what it finds, and run this again");
  }
  if (!is_update && !backup.make()) {
    throw Error(Code::kCorrupt, "the backup was written, but it is damaged", "",
                "keep your older backups; 'flr-server verify' tells whether the original is too");
  }
  try {
    replace_file(source.last_backup(), fmt::format("{}\n", began));
  } catch (const Error& error) {
    // A full disk is just when a backup is wanted.
    fmt::print("Its time could not be noted for the metrics: {}\n", error.summary());
  }
  if (is_update) {
    fmt::print(
        "Updated {}, purges included, and checked only what is new. It can be served as it is.\n",
        quote(target));
  } else {
    fmt::print("Backed up into {}, and checked it. It can be served as it is.\n", quote(target));
  }
  return 0;
}

}  // namespace

cli::Command backup_command() {
  return {
      .name = "backup",
      .words = "DEST",
      .summary = "Copy the data folder, and check the copy",
      .details =
          "Commits can go on meanwhile. DEST must be new or empty, or with --update an earlier "
          "backup. "
          "It is then a data folder that can be served, with its own copy of all packs.",
      .options = {{"update", 0, "", "if DEST is a backup, write only what is new"}, kDataOption},
      .examples = {"flr-server backup /backups/flr --update --data /srv/flr"},
      .run = run_backup};
}

}  // namespace flr::server
