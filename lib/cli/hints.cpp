#include "lib/cli/hints.h"

#include <fmt/format.h>

#include "lib/base/text.h"

namespace flr::cli {
namespace {

// A server chooses the details, so a name that a hint counts on may be missing.
std::string_view first_name(const Details& details) {
  return details.names.empty() ? std::string_view("NAME") : details.names.front();
}

std::string newer_on_other_branch(const Details& details) {
  std::vector<std::string> branches;
  for (const std::string& name : details.names) {
    branches.push_back(shell_word(name));
  }
  if (branches.size() == 1) {
    return fmt::format(
        "bring it here with 'flr merge {0}', work there with 'flr switch {0}', or accept a later "
        "conflict with 'flr lock --force'. If it will never be merged, an admin can run: "
        "flr branch --exempt {0}",
        branches.front());
  }
  return fmt::format(
      "bring each here with 'flr merge NAME', or accept a later conflict with 'flr lock --force'. "
      "An admin can exempt those that will never be merged: flr branch --exempt {}",
      fmt::join(branches, " "));
}

}  // namespace

std::string hint_for(const Details& details) {
  switch (details.reason) {
    case Reason::kNone:
      break;

    case Reason::kNoSuchCollection:
      return "run 'flr list URL' to see those that you can read";
    case Reason::kNoSuchRevision:
      return "run 'flr log' to see the revisions";
    case Reason::kNoSuchBranch:
      return "'flr branch' lists the branches, and 'flr switch' moves to one. To make this one: "
             "flr branch " +
             shell_word(first_name(details));
    case Reason::kNoSuchRef:
      return "'flr branch' and 'flr tag' list them";
    case Reason::kNoSuchPath:
      return "check the name; 'flr ls' lists what is there";
    case Reason::kNoSuchShelf:
      return "'flr shelves' lists them";
    case Reason::kNoSuchNote:
      return "'flr todo' lists the notes with their ids";
    case Reason::kNoSuchStaleComment:
      return "'flr stale' lists their places";
    case Reason::kNoSuchDiscussion:
      return "'flr discuss' lists them";
    case Reason::kNoSuchUser:
      return "check the name; 'flr-server user add' adds a user";
    case Reason::kNoSuchRole:
      return "'flr access' lists the roles; an admin of the server needs none";

    case Reason::kNeedsLogin:
      return "run 'flr login URL', or set FLR_TOKEN to a valid token";
    case Reason::kEveryoneNeedsFolder:
      return "add --folder, or let anyone read with: flr access --public";

    case Reason::kNeedsLock:
      return "lock it with 'flr lock', then commit again";
    case Reason::kLockingLockedFile:
      return "wait for them to commit or unlock it; an admin can break the lock with "
             "'flr unlock --force PATH'";
    case Reason::kCommittingLockedFile:
      return "commit the other files by name, or park your work with 'flr shelve' until it is "
             "unlocked";
    case Reason::kUnlockingOthersLock:
      return "ask them to unlock it; an admin can break the lock with 'flr unlock --force PATH'";
    case Reason::kMergeDropsLockedChange:
      return "run 'flr merge --abort' and merge again, keeping that change, or wait until it is "
             "unlocked";
    case Reason::kLockInOtherCopy:
      return "commit or unlock it there, or take it over here with 'flr lock --take PATH'";
    case Reason::kUnlockingInOtherCopy:
      return "commit or unlock it there, or release it from here with 'flr unlock --force PATH'";
    case Reason::kLockingOldVersion:
      return "run 'flr update', then lock it again";
    case Reason::kNewerOnOtherBranch:
      return newer_on_other_branch(details);

    case Reason::kChangedSinceUpdate:
      return "run 'flr update' to merge that change, then commit again";
    case Reason::kFolderMovedSinceUpdate:
      return "run 'flr update', which takes your new files along, then commit again";
    case Reason::kFileAndFolder:
      return "run 'flr update', and commit the removal of the one with the arrival of the other";
    case Reason::kNotOnBranch:
      return fmt::format(
          "go on from here with 'flr switch -c NAME', or bring your changes to the "
          "head of {} with 'flr update'",
          quote(first_name(details)));
    case Reason::kBranchNotMerged:
      return "merge it first, or pass --force";
    case Reason::kOwnShelfExists:
      return "choose another name, or pass --replace";
    case Reason::kTooManyShelves:
      return "delete some with 'flr shelves --delete NAME'";

    case Reason::kDamagedOnServer:
      return "run 'flr repair' in a working copy that has it, or ask the server's admin to run "
             "'flr-server verify'";
    case Reason::kDamagedOnArrival:
      return "try again; if that fails too, run 'flr repair' in a working copy that has it, or "
             "ask the server's admin to run 'flr-server verify'";
    case Reason::kBlamingBinary:
      return "'flr log PATH' shows who changed it";
    case Reason::kBlameTooLong:
      return "use 'flr blame'";
  }
  return "";
}

Error with_terminal_hint(const Error& error) {
  const bool has_reason = error.details().reason != Reason::kNone;
  return has_reason ? error.with_hint(hint_for(error.details())) : error;
}

std::string report(const Error& error) {
  // A server's words pass through here too, so they are escaped once more.
  std::string lines = fmt::format("error: {}\n", printable_lines(error.what()));
  if (!error.cause().empty()) {
    lines += fmt::format("cause: {}\n", printable_lines(error.cause()));
  }
  if (const std::string hint = with_terminal_hint(error).hint(); !hint.empty()) {
    lines += fmt::format("hint: {}\n", printable_lines(hint));
  }
  return lines;
}

}  // namespace flr::cli
