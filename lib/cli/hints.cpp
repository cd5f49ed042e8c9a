#include "lib/cli/hints.h"

#include <fmt/format.h>

#include "lib/base/text.h"
#include "lib/os/shell.h"

namespace flr::cli {
namespace {

// A server may choose the details, so what a hint counts on may be missing.
std::string_view name(const Details& details, std::size_t position = 0) {
  return position < details.names.size() ? details.names[position] : std::string_view("NAME");
}

std::string server_word(const Details& details) {
  return details.names.empty() ? "URL" : shell_word(details.names.front());
}

std::string path_word(const Details& details) {
  return details.paths.empty() ? "PATH" : path_argument(details.paths.front());
}

std::string view_options(const Details& details) {
  std::string options;
  for (const std::string& path : details.paths) {
    options += " --add " + path_argument(path);
  }
  return options;
}

std::string newer_on_other_branch(const Details& details) {
  std::vector<std::string> branches;
  branches.reserve(details.names.size());
  for (const std::string& branch : details.names) {
    branches.push_back(shell_word(branch));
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

std::string path_argument(const std::string& path) {
  return shell_word(path.starts_with('-') ? "./" + path : path);
}

std::string hint_for(const Details& details) {
  switch (details.reason) {
    case Reason::kNone:
      break;

    case Reason::kNoSuchCollection:
      return fmt::format("run 'flr list {}' to see those that you can read", server_word(details));
    case Reason::kNoSuchRevision:
      return "run 'flr log' to see the revisions";
    case Reason::kNoSuchBranch:
      if (details.names.size() > 1) {
        return "to work on from there, with your edits, run: flr switch " +
               shell_word(name(details, 1));
      }
      return "'flr branch' lists the branches, and 'flr switch' moves to one. To make this one: "
             "flr branch " +
             shell_word(name(details));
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
    case Reason::kNoSuchReview:
      return "'flr review list --all' lists them";
    case Reason::kNoSuchWebhook:
      return "'flr webhook list' and 'flr webhook log NUMBER' show the numbers";
    case Reason::kNoSuchUser:
      return "check the name, and write a group as @NAME; 'flr invite' or 'flr-server user add' "
             "adds a user";
    case Reason::kNoSuchToken:
      return "'token list' shows the numbers";
    case Reason::kNoSuchRole:
      return "'flr access' lists the roles; an admin of the server needs none";

    case Reason::kNeedsLogin:
      return fmt::format("run 'flr login {}', or set FLR_TOKEN to a valid token",
                         server_word(details));
    case Reason::kNoSuchGroup:
      return "check the name; an admin of the server makes a group with 'flr group create'";
    case Reason::kPublicHidesNothing:
      return "make it private first, with: flr access --private";
    case Reason::kUserExists:
      return "choose another name, or pass --again to let that user choose a new password";
    case Reason::kSightChanged:
      return "run 'flr merge --abort' and 'flr update', and then merge again";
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
          quote(name(details)));
    case Reason::kBranchNotMerged:
      return "merge it first, or pass --force";
    case Reason::kOwnShelfExists:
      return "choose another name, or pass --replace";
    case Reason::kTooManyShelves:
      return "delete some with 'flr shelves --delete NAME'";

    case Reason::kProtectedBranch:
      return "to commit to a new branch and open a review of it, run the same 'flr commit' with "
             "--review";
    case Reason::kRemovingProtected:
      return "an admin can lift its protection: flr protect --off " + shell_word(name(details));
    case Reason::kReviewExists:
      return "new commits join that one; to see it, run: flr review show " +
             shell_word(name(details));
    case Reason::kReviewMovedOn:
      return "look at what is new first: flr review diff --since-last-look " +
             shell_word(name(details));
    case Reason::kReviewNotReady:
      return "see to that first; an admin can merge it anyway with --override REASON";
    case Reason::kReviewConflicts:
      return fmt::format(
          "settle it on the review's branch: run 'flr switch {}', 'flr merge {}' and 'flr commit', "
          "then have the review approved and merged",
          shell_word(name(details, 1)), shell_word(name(details, 2)));

    case Reason::kWrongLineEndings:
      return fmt::format("save it with {} at the end of each line",
                         ascii_upper(printable(name(details))));
    case Reason::kRefusedByRule:
      return "leave it out with 'flr revert " + path_word(details) +
             "', or agree on a change of that rule";
    case Reason::kNameNotPortable:
      return "give it another name with: flr mv " + path_word(details) + " NAME";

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

    case Reason::kWorkingCopyExists:
      return "run 'flr update' in it, or name another folder";
    case Reason::kFolderNotEmpty:
      return "name another folder, or pass --adopt to keep its files and work with them";
    case Reason::kCheckoutUnfinished:
      return fmt::format("remove that cause, then run 'flr update -r {}' in {}",
                         printable(name(details)), quote(name(details, 1)));
    case Reason::kHistoryLost:
      return "your files are unchanged; run 'flr rejoin', which merges what the server lacks onto "
             "its newest revision, for you to commit";
    case Reason::kIndexRebuilt:
      return "check 'flr status'";
    case Reason::kMergeForgotten:
      return "to have it recorded, run 'flr revert .' at the root, and merge again";
    case Reason::kOutsideView:
      return "nothing was changed; widen the view first: flr view --add " + path_word(details);
    case Reason::kNotTracked:
      return "nothing was changed; to track it, run: flr add " + path_word(details);
    case Reason::kAddingIgnored:
      return "to add it all the same, run: flr add --force " + path_word(details);
    case Reason::kIgnoredLeftOut:
      return "to take it, run: flr add --force " + path_word(details);
    case Reason::kFileInUse:
      return "all other files are done, and nothing is lost. Close it there, and the next flr "
             "command finishes the job";
    case Reason::kUntrackedInTheWay:
      return "nothing was changed; move it elsewhere, then try again";
    case Reason::kOpeningProgram:
      return "run it only if you trust those who can change it";
    case Reason::kAddedFileMissing:
      return "put it back, or run: flr revert " + path_word(details);
    case Reason::kRemovingUncommitted:
      return "nothing was changed; pass --keep to only stop tracking it, or --force to delete it "
             "anyway";
    case Reason::kMovingMissingFile:
      return "bring it back first with 'flr revert'";
    case Reason::kMovingDeletedFile:
      return "bring it back first with 'flr revert', or track the new name with 'flr add'";
    case Reason::kMovingOntoTracked:
      return "choose another name, or run 'flr rm' on that first";
    case Reason::kMovingConflict:
      return "run 'flr resolve' first";
    case Reason::kIsFolder:
      return "list it with: flr ls " + path_word(details);
    case Reason::kBadRange:
      return "write -r A, -r A..B or -r A...B";
    case Reason::kEmptyFolderLeftOut:
      return "to keep it, run: flr add " + path_word(details);
    case Reason::kNothingToUndo:
      return "'flr undo --list' shows what is left; 'flr backout REV' takes back a commit";
    case Reason::kNoRoomForUndo:
      return "nothing was changed; make room, perhaps with 'flr undo --forget', and try again";

    case Reason::kOnlyUntrackedChanges:
      return fmt::format("pass -A to {} those too, or pick some with 'flr add' and 'flr rm'",
                         printable(name(details)));
    case Reason::kMergeLacksFile:
      return "put it back, or pass -A to commit its deletion";
    case Reason::kUnshelvingNothing:
      return "'flr shelves' lists everyone's";
    case Reason::kLockingUnknownFile:
      return "check the name, or run 'flr update' if somebody has just added it";
    case Reason::kLockStaysElsewhere:
      return "--force releases it too";

    case Reason::kEndingsRewritten:
    case Reason::kToolDroppedEdits:
      return "'flr undo' brings back what you saved";
    case Reason::kChangedWithoutLock:
      return "before you commit it, run: flr lock " + path_word(details);

    case Reason::kBisectingWithChanges:
      return "nothing was changed; commit your work, or park it with 'flr shelve', first";
    case Reason::kBisectUnderWay:
      return "go on with 'flr bisect good' or 'flr bisect bad', or end it with 'flr bisect reset'";
    case Reason::kNoBisect:
      return "begin one with: flr bisect start --good REV --bad REV";

    case Reason::kSwitchingToNothing:
      return "'flr branch' lists them; pass -c to create it";
    case Reason::kSwitchingToTag:
      return "to look at it, run: flr update -r " + shell_word(name(details));
    case Reason::kSwitchConflicts:
      return "nothing was changed; commit your work, or park it with 'flr shelve', first";
    case Reason::kDeletingOwnBranch:
      return "go to another with 'flr switch' first";
    case Reason::kRevisionOffBranch:
      return "to go on from it, run 'flr switch -c NAME'";
    case Reason::kMergingFromOldRevision:
      return "run 'flr update', then merge again";
    case Reason::kMergeUnderWay:
      return "finish it with 'flr commit', or call it off with 'flr merge --abort'";
    case Reason::kNoMergeToAbort:
      return "'flr undo' takes back what an update did to your uncommitted work";
    case Reason::kCannotAbortMerge:
      return "give up all uncommitted changes with 'flr revert .' at the root, which ends it too";
    case Reason::kConflictOutsideView:
      return "nothing was changed; widen the view and merge again: flr view" +
             view_options(details);
    case Reason::kOpenMergeOutsideView:
      return "nothing was changed; run 'flr merge --abort', then widen the view and merge again: "
             "flr view" +
             view_options(details);
    case Reason::kMergeSkipsBackedOut:
      return "If you want it back, finish the merge, then run: flr backout " +
             shell_word(name(details));
    case Reason::kMergeBringsBackout:
      return "To keep it, finish the merge, then run: flr backout " + shell_word(name(details));
    case Reason::kFileStaysInMovedFolder:
      return "'flr mv' moves it";

    case Reason::kConflictsArose:
      return fmt::format(
          "edit each file and run 'flr resolve PATH', or take one side: flr resolve {} --mine (or "
          "--theirs)",
          path_word(details));
    case Reason::kStillInConflict:
      return "settle it, then run: flr resolve " + path_word(details);
    case Reason::kNoConflict:
      return "'flr status' lists the conflicts";
    case Reason::kMarkersLeft:
      return "edit the lines between <<<<<<< and >>>>>>>, or pass --mine or --theirs; --force "
             "keeps the markers";
    case Reason::kMarkedLines:
      return "edit the marked lines, then run: flr resolve " + path_word(details);
    case Reason::kMyVersionGone:
      return "put it back, or pass --theirs";
    case Reason::kCannotFollowRename:
      return "nothing was changed; bring the change over by hand, or pass --mine or --theirs";

    case Reason::kToolLeftConflict:
      return "run the tool again, or settle it by hand and run: flr resolve " + path_word(details);

    case Reason::kUploadingOldVersion:
    case Reason::kUploadingExistingName:
      return "download the newest version, and make your change to that";

    case Reason::kNewCertificate:
      return "Compare that with what 'flr-server fingerprint' prints. No other will be accepted "
             "later.";
    case Reason::kUntrustedCertificate:
      return fmt::format(
          "nothing was sent; get its fingerprint from the server's admin, and run: flr trust {} "
          "FINGERPRINT",
          printable(name(details)));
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
