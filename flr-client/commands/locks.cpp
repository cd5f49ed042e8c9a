#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/known_locks.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

int run_locks(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const PathSet paths(copy.paths_of(arguments.words));
  refresh_locks(copy);
  const KnownLocks known = KnownLocks::load(copy.index());
  copy.unlock();

  std::vector<api::LockInfo> locks;
  for (const auto& [path, lock] : known.by_path) {
    if (paths.contains(path) && (!arguments.has("mine") || lock.user == known.user)) {
      locks.push_back(lock);
    }
  }
  if (arguments.has("json")) {
    print_json(json_of(locks));
    return 0;
  }
  for (const api::LockInfo& lock : locks) {
    print_lock(copy, lock, known.is_mine_elsewhere(lock.path));
  }
  if (locks.empty()) {
    say("There are no locks to show.");
  }
  return 0;
}

}  // namespace

cli::Command locks_command() {
  return {.name = "locks",
          .words = "[PATH...]",
          .summary = "List the locks, on all branches",
          .options = {{"mine", 0, "", "only your own"}, kJsonOption},
          .examples = {"flr locks boards"},
          .run = run_locks};
}

}  // namespace flr::client
