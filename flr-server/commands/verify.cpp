#include <fmt/format.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "flr-server/commands/verify_report.h"
#include "lib/remote/healing.h"

namespace flr::server {
namespace {

using Access = sqlite::Database::Access;

// Once an object is marked, a commit that has the same content sends it again, which repairs it.
void mark_as_damaged(const DataFolder& folder, const std::string& name,
                     const VerifyResult& result) {
  // Writing would migrate the file, which only a server should decide on.
  if (result.has_older_format && folder.try_lock()) {
    fmt::print("  To have them marked as damaged, verify again while the server is running.\n");
    return;
  }
  try {
    const std::vector<Id> ids(result.damaged.begin(), result.damaged.end());
    remote::check_objects(AdminSession(folder.root()).session(name), ids);
  } catch (const Error& error) {
    fmt::print("  They could not be marked as damaged: {}\n", error.summary());
  }
}

int run_verify(const cli::Arguments& arguments) {
  const DataPaths paths(arguments.required("data"));
  paths.require_data_folder();
  // A backup is only read, whoever owns it.
  std::optional<DataFolder> served;
  if (!paths.is_backup()) {
    served = DataFolder::open(paths.root());
  }
  const Access access = served ? Access::kRead : Access::kReadBackup;

  Storage storage(paths);
  bool is_sound = verify_accounts(paths.accounts(), access);
  for (const CatalogEntry& entry : collections_in(paths, arguments.words)) {
    const std::string& name = entry.name;
    const VerifyResult result = verify_with_progress(paths.collection(entry.file), storage, access);
    is_sound &= print_verify_result(name, result);
    if (served && !result.damaged.empty() && !result.is_file_broken) {
      mark_as_damaged(*served, name, result);
    }
  }
  if (!is_sound && !served) {
    throw Error(Code::kCorrupt, "the backup is damaged", "",
                "check the disk, and make a new backup; keep this one until that is sound");
  }
  if (!is_sound) {
    throw Error(Code::kCorrupt, "the data folder is damaged", "",
                "check the disk; then run 'flr-server repair BACKUP', or 'flr repair' in working "
                "copies that have those files");
  }
  fmt::print("No damage found.\n");
  return 0;
}

}  // namespace

cli::Command verify_command() {
  return {.name = "verify",
          .words = "[COLLECTION...]",
          .summary = "Rehash everything, and name what is damaged",
          .details =
              "Commits can go on meanwhile. DIR may be a backup, which is only read. The exit "
              "status is 1 if anything is damaged.",
          .options = {kDataOption},
          .examples = {"flr-server verify --data /srv/flr"},
          .run = run_verify};
}

}  // namespace flr::server
