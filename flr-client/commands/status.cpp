#include <set>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/ui/remarks.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/originals_refill.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

// A rename is one change, under its new name.
void hide_rename_sources(std::vector<FileState>& files) {
  std::set<std::string> sources;
  for (const FileState& file : files) {
    if (file.state() == "renamed") {
      sources.insert(file.row.moved_from);
    }
  }
  std::erase_if(files, [&](const FileState& file) {
    return file.state() == "deleted" && sources.contains(file.path);
  });
}

// Status works without the server, so it waits only a moment. Returns whether there was an answer.
bool try_to_refresh_locks(WorkingCopy& copy) {
  copy.set_patience(std::chrono::seconds(1));
  try {
    refresh_locks(copy);
    return true;
  } catch (const Error& error) {
    if (error.code() != Code::kUnavailable) {
      warn("cannot ask the server about locks: " + error.summary());
    }
    return false;
  }
}

std::vector<api::LockInfo> locks_in(const KnownLocks& known, const PathSet& paths,
                                    const View& view) {
  std::vector<api::LockInfo> locks;
  for (const auto& [path, lock] : known.by_path) {
    if (paths.contains(path) && (view.contains(path) || known.is_mine(path))) {
      locks.push_back(lock);
    }
  }
  return locks;
}

std::vector<std::string> purged_files(WorkingCopy& copy, const PathSet& paths) {
  std::vector<std::string> found;
  for (FileState& file : copy.index().marked_rows()) {
    if (file.row.left_out && paths.contains(file.path) && !copy.disk().examine(file.path)) {
      found.push_back(std::move(file.path));
    }
  }
  return found;
}

// An undo may have brought back another revision's version. Even unedited, that is not this one's.
void add_outdated(WorkingCopy& copy, const PathSet& paths, std::vector<FileState>& files) {
  const Position at = copy.position();
  std::vector<FileState> outdated = copy.index().marked_rows();
  std::erase_if(outdated, [&](const FileState& file) {
    const std::uint64_t from = file.row.base_revision;
    const bool is_own_commit = at.committed != 0 && from > at.revision &&
                               (from == at.committed || copy.index().has_in_lineage(from));
    return !file.row.ahead || is_own_commit || !paths.contains(file.path) ||
           std::ranges::binary_search(files, file.path, {}, &FileState::path);
  });
  for (FileState& file : outdated) {
    file.is_outdated = true;
    files.push_back(std::move(file));
  }
  std::ranges::sort(files, {}, &FileState::path);
}

// What would make the server refuse this change.
std::string lock_remark(const Position& position, const KnownLocks& known, const FileState& file) {
  const std::string& path = file.row.moved_from.empty() ? file.path : file.row.moved_from;
  if (const auto lock = known.by_path.find(path);
      lock != known.by_path.end() && !known.is_mine(path)) {
    const std::string where =
        known.is_mine_elsewhere(path) ? " in " + printable(lock->second.place) : "";
    return paint(Colour::kRed,
                 fmt::format(" (locked by {}{})", printable(lock->second.user), where));
  }
  const bool is_committed = file.row.base || !file.row.moved_from.empty();
  const bool is_own_change = !file.is_outdated && (position.merging == 0 || file.row.conflict);
  return is_committed && is_own_change && known.is_guarded(path)
             ? paint(Colour::kRed, " (needs a lock)")
             : "";
}

void print_locks(const WorkingCopy& copy, const KnownLocks& known,
                 const std::vector<api::LockInfo>& locks, bool are_fresh) {
  if (!locks.empty()) {
    say("Locks{}:", are_fresh ? "" : ", as the server last told them");
  }
  for (std::size_t i = 0; i < std::min(locks.size(), kMaxListedFiles); ++i) {
    print_lock(copy, locks[i], known.is_mine_elsewhere(locks[i].path));
  }
  if (locks.size() > kMaxListedFiles) {
    say("  ... and {} more; see 'flr locks'", locks.size() - kMaxListedFiles);
  }
}

void print_status_json(const Position& position, const std::vector<FileState>& files,
                       const std::vector<api::LockInfo>& locks,
                       const std::vector<std::string>& left_out, nymph::Value comments) {
  nymph::Array changes;
  for (const FileState& file : files) {
    nymph::Struct change{{"path", file.path}, {"state", file.state()}};
    if (file.state() == "renamed") {
      change.set("from", file.row.moved_from);
    }
    changes.emplace_back(std::move(change));
  }
  print_json(nymph::Struct{{"branch", position.branch},
                           {"revision", position.shown()},
                           {"merging", number_or_null(position.merging)},
                           {"changes", std::move(changes)},
                           {"left_out", nymph::Array(left_out.begin(), left_out.end())},
                           {"locks", json_of(locks)},
                           {"comments", std::move(comments)}});
}

void print_status(const WorkingCopy& copy, const Position& position, const KnownLocks& known,
                  const std::vector<FileState>& files) {
  say("On {} at revision {}{}{}", paint(Colour::kBold, printable(position.branch)),
      position.shown(),
      position.merging != 0 ? fmt::format(", merging revision {}", position.merging) : "",
      files.empty() ? ", with no changes." : ":");
  std::set<std::string_view> states;
  for (const FileState& file : files) {
    std::string text = copy.shown(file.path);
    if (file.state() == "renamed") {
      text = fmt::format("{} -> {}", copy.shown(file.row.moved_from), text);
    } else if (file.row.conflict) {
      text += ": " + explain_conflict(copy, file);
    }
    print_state(file.state(), text + lock_remark(position, known, file));
    states.insert(file.state());
  }

  if (states.contains("conflict")) {
    say("Settle each conflict, then run 'flr resolve PATH'.");
  } else if (states.contains("untracked") || states.contains("missing")) {
    say("'flr commit -A' also commits untracked and missing files; 'flr add' and 'flr rm' pick "
        "some.");
  }
  if (position.committed != 0) {
    say("Others committed after revision {}, before you did; 'flr update' fetches that.",
        position.revision);
  } else if (std::ranges::any_of(files, [](const FileState& file) { return file.row.ahead; })) {
    say("Some of this work was made on another revision; 'flr update' merges it with this one.");
  }
}

int run_status(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  require_known(copy, paths);
  std::vector<FileState> files = changed_files(copy, PathSet(paths));
  Changes changes = changes_of(copy, files, UntrackedFiles::kCountAsAdded);
  add_outdated(copy, PathSet(paths), files);
  hide_rename_sources(files);
  const Position position = copy.position();
  const bool are_locks_fresh = try_to_refresh_locks(copy);
  const KnownLocks known = KnownLocks::load(copy.index());
  const std::vector<api::LockInfo> locks = locks_in(known, PathSet(paths), position.view);
  const auto remarks = review_in_passing(copy, std::move(changes));
  const std::vector<std::string> left_out = purged_files(copy, PathSet(paths));
  refill_originals(copy);
  copy.unlock();

  if (arguments.has("json")) {
    print_status_json(position, files, locks, left_out, json_of(remarks));
  } else {
    print_status(copy, position, known, files);
    print_remarks(copy, remarks);
    for (const std::string& path : left_out) {
      print_state("purged", copy.shown(path) + ", so it is left out");
    }
    print_locks(copy, known, locks, are_locks_fresh);
  }
  return 0;
}

}  // namespace

cli::Command status_command() {
  return {.name = "status",
          .words = "[PATH...]",
          .summary = "Show what is not committed, and what is locked",
          .options = {kJsonOption},
          .examples = {"flr status"},
          .run = run_status};
}

}  // namespace flr::client
