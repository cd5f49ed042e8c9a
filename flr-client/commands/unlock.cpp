#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/identity.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/pages.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// A folder stands for one's own locks in it, or with `force` for everyone's.
std::vector<std::string> locks_named(WorkingCopy& copy, const std::vector<std::string>& paths,
                                     bool force) {
  refresh_locks(copy);
  const KnownLocks known = KnownLocks::load(copy.index());
  std::vector<std::string> locked;
  for (const std::string& path : paths) {
    const std::size_t count = locked.size();
    bool is_any_elsewhere = false;
    for (auto lock = known.by_path.lower_bound(path);
         lock != known.by_path.end() && lock->first.starts_with(path); ++lock) {
      const std::string& name = lock->first;
      if (name == path || (is_within(name, path) && (force || known.is_mine(name)))) {
        locked.push_back(name);
      } else if (is_within(name, path) && known.is_mine_elsewhere(name)) {
        is_any_elsewhere = true;
        warn(fmt::format("your lock on {} stays, since it is in {}; --force releases it too",
                         quote(copy.shown(name)), printable(lock->second.place)));
      }
    }
    for (const FileState& file : copy.index().rows(PathSet({path}))) {
      if (known.is_mine(file.row.moved_from)) {
        locked.push_back(file.row.moved_from);
      }
    }
    if (locked.size() == count) {
      require_known(copy, {path});
      say("You hold no lock on {}{}.", quote(copy.shown(path)),
          is_any_elsewhere ? " in this working copy" : "");
    }
  }
  return locked;
}

void report_unlocked(WorkingCopy& copy, const std::vector<api::LockInfo>& released) {
  std::vector<FileState> own;
  for (const api::LockInfo& lock : released) {
    check_path(lock.path);
    if (lock.user == copy.greeting().user) {
      own.push_back(inspect(copy, lock.path));
    } else {
      print_state("broken",
                  fmt::format("{}, which {} held", copy.shown(lock.path), printable(lock.user)));
    }
  }
  print_states(copy, "unlocked", own);
  learn_contents(copy, own);
  for (const FileState& file : own) {
    if (file.state() == "modified") {
      warn(quote(copy.shown(file.path)) + " has uncommitted changes, which may now conflict");
    }
  }
}

int run_unlock(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const bool force = arguments.has("force");
  const auto paths = locks_named(copy, copy.paths_of(arguments.words), force);
  std::vector<api::LockInfo> released;
  for (const auto page : pages_of(paths, api::kPageItems)) {
    const api::Unlock request{{page.begin(), page.end()},
                              force,
                              arguments.value("reason").value_or(""),
                              Identity::of(copy.root()).id};
    std::ranges::move(copy.server().call(request).released, std::back_inserter(released));
  }
  refresh_locks(copy);
  report_unlocked(copy, released);
  return 0;
}

}  // namespace

cli::Command unlock_command() {
  return {
      .name = "unlock",
      .words = "PATH...",
      .summary = "Release locks",
      .details =
          "An admin can break somebody else's lock with --force. That goes into the audit log, "
          "and the holder is told.",
      .options = {{"force", 'f', "", "also your locks in other working copies, and others' locks"},
                  {"reason", 'm', "TEXT", "what the holder is told"}},
      .examples = {"flr unlock boards/main.brd"},
      .run = run_unlock};
}

}  // namespace flr::client
