#include <set>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/identity.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// The tracked files in `paths`, with the old names of moved ones, which a commit deletes.
std::vector<FileState> files_to_lock(WorkingCopy& copy, const std::vector<std::string>& paths) {
  const View view = copy.position().view;
  std::set<std::string> names;
  for (const std::string& path : paths) {
    const std::vector<FileState> tracked = copy.index().rows(PathSet({path}));
    if (tracked.empty()) {
      // A new file's name can be reserved before it is added.
      require_in_view(copy, view, path, "cannot lock");
      if (!inspect(copy, path).has_file()) {
        throw Error(Code::kNotFound, "cannot lock " + quote(copy.shown(path)),
                    "this working copy has no such file, nor any tracked file below it",
                    "check the name, or run 'flr update' if somebody has just added it");
      }
      names.insert(path);
    }
    for (const FileState& file : tracked) {
      names.insert(file.path);
      if (!file.row.moved_from.empty()) {
        names.insert(file.row.moved_from);
      }
    }
  }
  std::vector<FileState> files;
  files.reserve(names.size());
  for (const std::string& path : names) {
    files.push_back(inspect(copy, path));
  }
  learn_contents(copy, files);
  return files;
}

int run_lock(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const std::vector<FileState> files = files_to_lock(copy, copy.paths_of(arguments.words));
  if (files.size() > api::kPageItems) {
    throw Error(Code::kTooLarge, fmt::format("cannot lock {} files at once", files.size()),
                fmt::format("the limit is {}", api::kPageItems), "lock a few folders at a time");
  }
  const Position position = copy.position();
  const Identity identity = Identity::of(copy.root());
  api::Lock request{.branch = position.branch,
                    .reason = arguments.value("reason").value_or(""),
                    .force = arguments.has("force"),
                    .merged = position.merging,
                    .copy = identity.id,
                    .place = identity.place,
                    .take = arguments.has("take")};
  for (const FileState& file : files) {
    request.files.push_back(
        {file.path, file.row.base, file.row.picked ? file.row.picked : file.content});
  }

  // Knowing the locks before as well shows which files this one frees for writing.
  refresh_locks_and_rules(copy);
  const KnownLocks before = KnownLocks::load(copy.index());
  try {
    copy.server().call(std::move(request));
  } catch (const Error& error) {
    throw error.code() == Code::kUnavailable ? error : error.within("nothing was locked");
  }
  refresh_locks(copy);
  print_states(copy, "locked", files);
  for (const FileState& file : files) {
    if (before.is_mine_elsewhere(file.path)) {
      warn(
          fmt::format("your lock on {} has moved here from {}; an edit that you left there can no "
                      "longer be committed",
                      quote(copy.shown(file.path)), printable(before.by_path.at(file.path).place)));
    } else if (before.is_mine(file.path) &&
               before.by_path.at(file.path).branch != position.branch) {
      warn(fmt::format(
          "your lock on {} has moved here from {}; an edit that you left there is no longer "
          "protected",
          quote(copy.shown(file.path)), printable(before.by_path.at(file.path).branch)));
    }
  }
  return 0;
}

}  // namespace

cli::Command lock_command() {
  return {.name = "lock",
          .words = "PATH...",
          .summary = "Reserve files, so that nobody else changes them",
          .details =
              "Takes all of the locks or none, for every branch at once. A lock is refused while "
              "your copy of the file is out of date, or another branch has a change to it that "
              "yours lacks. It belongs to this working copy, and committing the file there "
              "releases it.",
          .options = {{"reason", 'm', "TEXT", "what others are told"},
                      {"force", 'f', "", "lock it even if a newer version exists"},
                      {"take", 0, "", "take over your own lock from another working copy"}},
          .examples = {"flr lock boards/main.brd -m 'Rerouting the power plane'"},
          .run = run_lock};
}

}  // namespace flr::client
