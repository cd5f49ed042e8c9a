#include <fmt/format.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "flr-server/commands/verdicts.h"
#include "lib/api/healing.h"

namespace flr::server {
namespace {

// From then on, a commit that has this content sends it instead of relying on the stored copy.
void mark_as_damaged(const std::string& root, const std::string& name, const Verdict& verdict) {
  try {
    const std::vector<Id> ids(verdict.damaged.begin(), verdict.damaged.end());
    api::check_objects(AdminSession(root).session(name), ids);
  } catch (const Error& error) {
    fmt::print("  They could not be marked as damaged: {}\n", error.summary());
  }
}

int run_verify(const cli::Arguments& arguments) {
  const std::string root = arguments.required("data");
  const DataFolder folder = DataFolder::open(root);
  bool is_sound = verify_accounts(folder.accounts());
  for (const std::string& name : collections_in(folder, arguments.words)) {
    const Verdict verdict = verify_with_progress(folder.collection(name));
    is_sound &= print_verdict(name, verdict);
    if (!verdict.damaged.empty() && !verdict.is_file_broken) {
      mark_as_damaged(root, name, verdict);
    }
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
          .details = "Commits can go on meanwhile. The exit status is 1 if anything is damaged.",
          .options = {kDataOption},
          .examples = {"flr-server verify --data /srv/flr"},
          .run = run_verify};
}

}  // namespace flr::server
