// accounts.db is what makes a data folder, so it gets its name last: a backup that was cut off can
// never be served. It is also read last, so that it has the roles of every collection.
#include <fmt/format.h>

#include <set>

#include "flr-server/commands/commands.h"
#include "flr-server/commands/verify_report.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

constexpr std::string_view kUnfinishedMark = "unfinished-backup";

void prepare_destination(const DataFolder& source, const std::filesystem::path& target) {
  namespace fs = std::filesystem;
  const std::string failure = "cannot back up into " + quote(target.string());
  if (is_within(fs::weakly_canonical(fs::absolute(target)).string(),
                fs::canonical(source.root()).string())) {
    throw Error(Code::kInvalid, failure, "it is inside the data folder",
                "name a folder elsewhere, best on another disk");
  }
  if (fs::exists(target / kUnfinishedMark)) {
    fs::remove(DataPaths(target).accounts());
    fs::remove_all(DataPaths(target).collections());
  } else if (fs::exists(target) && (!fs::is_directory(target) || !fs::is_empty(target))) {
    throw Error(Code::kExists, failure, "it is not an empty folder",
                "name a new folder; a backup never replaces another");
  }
  fs::create_directories(target);
  fs::permissions(target, fs::perms::owner_all);
  File::open(target / kUnfinishedMark, Open::kWrite);
  fs::create_directory(DataPaths(target).collections());
}

void copy_database(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::remove(to);
  cli::StatusLine status;
  const ReportProgress progress = progress_on(status, from.stem());
  sqlite::Database(from, sqlite::Database::Access::kRead)
      .copy_to(to, [&](std::uint64_t done, std::uint64_t all) { progress("Copying", done, all); });
}

// A link to a folder stays a link, since it could lead anywhere.
void copy_item(const std::filesystem::directory_entry& item, const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const fs::path copy = folder / item.path().filename();
  if (item.is_regular_file()) {
    fs::remove(copy);
    fs::copy_file(item, copy);
    File::open(copy, Open::kRead).sync();
  } else if (item.is_directory() && item.is_symlink()) {
    fs::remove(copy);
    fs::create_directory_symlink(fs::canonical(item), copy);
    fmt::print("{} is a link to a folder. The backup has the link, but not that folder.\n",
               quote(item.path().string()));
  } else if (item.is_directory()) {
    fs::create_directory(copy);
    for (const auto& inner : fs::directory_iterator(item)) {
      copy_item(inner, copy);
    }
    sync_folder(copy);
  }
}

// The settings, certificates and whatever else the admin keeps there.
void copy_other_files(const DataPaths& from, const std::filesystem::path& to) {
  const std::set left_out = {from.collections(), from.indexes(), from.run(), from.lock(),
                             from.root() / "lost+found"};
  for (const auto& item : std::filesystem::directory_iterator(from.root())) {
    const bool is_of_accounts = item.path().string().starts_with(from.accounts().string());
    const bool is_being_written =
        item.path().filename().string().find(".new-") != std::string::npos;
    if (!left_out.contains(item.path()) && !is_of_accounts && !is_being_written) {
      copy_item(item, to);
    }
  }
}

int run_backup(const cli::Arguments& arguments) {
  const DataFolder source = DataFolder::open(arguments.required("data"));
  const std::filesystem::path target = arguments.word(0);
  const std::int64_t began = now_seconds();
  prepare_destination(source, target);
  copy_other_files(source, target);

  bool is_sound = true;
  for (const CatalogEntry& entry : collections_in(source, {})) {
    const std::filesystem::path copy = DataPaths(target).collection(entry.file);
    copy_database(source.collection(entry.file), copy);
    is_sound &= print_verify_result(
        entry.name, verify_with_progress(copy, sqlite::Database::Access::kReadBackup));
  }
  sync_folder(DataPaths(target).collections());

  const std::filesystem::path accounts = target / "accounts.db.new";
  copy_database(source.accounts(), accounts);
  is_sound &= verify_accounts(accounts, sqlite::Database::Access::kReadBackup);
  std::filesystem::rename(accounts, DataPaths(target).accounts());
  std::filesystem::remove(target / kUnfinishedMark);
  sync_folder(target);
  sync_folder(target / "..");

  if (!is_sound) {
    throw Error(Code::kCorrupt, "the backup was written, but it is damaged", "",
                "keep your older backups; 'flr-server verify' tells whether the original is too");
  }
  try {
    replace_file(source.last_backup(), fmt::format("{}\n", began));
  } catch (const Error& error) {
    // A full disk is just when a backup is wanted.
    fmt::print("Its time could not be noted for the metrics: {}\n", error.summary());
  }
  fmt::print("Backed up into {}, and checked it. It can be served as it is.\n",
             quote(target.string()));
  return 0;
}

}  // namespace

cli::Command backup_command() {
  return {.name = "backup",
          .words = "DEST",
          .summary = "Copy the data folder, and check the copy",
          .details =
              "Commits can go on meanwhile. DEST must be new or empty, and is then a data "
              "folder that can be served.",
          .options = {kDataOption},
          .examples = {"flr-server backup /backups/flr --data /srv/flr"},
          .run = run_backup};
}

}  // namespace flr::server
