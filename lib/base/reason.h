// Why something was refused, for the cases in which the way out differs between front ends.
//
// Code below the front ends never names a command or a button. It gives a reason, and each front
// end words the hint: lib/cli/hints.cpp for the terminal, fcgi/hints.cpp for the dashboard.
// Advice that holds everywhere, such as "free some disk space", needs no reason.
#pragma once

#include <string>
#include <vector>

#include "lib/base/named_enum.h"

namespace flr {

// The comments say what `names` holds, where it holds anything.
// clang-format off
FLR_NAMED_ENUM(Reason,
  kNone,

  // Something that does not exist.
  kNoSuchCollection,  // The server's URL, if the client has added it.
  kNoSuchRevision,
  kNoSuchBranch,  // The branch.
  kNoSuchRef,
  kNoSuchPath,
  kNoSuchShelf,
  kNoSuchNote,
  kNoSuchStaleComment,
  kNoSuchDiscussion,
  kNoSuchReview,
  kNoSuchWebhook,
  kNoSuchUser,
  kNoSuchGroup,  // Its name.
  kNoSuchRole,
  kNoSuchToken,

  // Accounts and rights.
  kNeedsLogin,  // The server's URL, if the client has added it.
  kEveryoneNeedsFolder,
  kPublicHidesNothing,
  kUserExists,
  kSightChanged,

  // Locks.
  kNeedsLock,
  kLockingLockedFile,
  kCommittingLockedFile,
  kUnlockingOthersLock,
  kMergeDropsLockedChange,
  kLockInOtherCopy,
  kUnlockingInOtherCopy,
  kLockingOldVersion,
  kNewerOnOtherBranch,  // Those branches, the one with the newest commit first.

  // Commits, branches and shelves.
  kChangedSinceUpdate,
  kFolderMovedSinceUpdate,
  kFileAndFolder,
  kNotOnBranch,  // The branch.
  kBranchNotMerged,
  kOwnShelfExists,
  kTooManyShelves,

  // Protected branches and reviews.
  kProtectedBranch,   // The branch.
  kRemovingProtected, // The branch.
  kReviewExists,      // Its number.
  kReviewMovedOn,     // Its number.
  kReviewNotReady,    // Its number.
  kReviewConflicts,   // Its number, its source and its target.

  // The team's rules.
  kWrongLineEndings,  // The right ending: "lf" or "crlf".
  kRefusedByRule,
  kNameNotPortable,

  // Content.
  kDamagedOnServer,
  kDamagedOnArrival,
  kBlamingBinary,
  kBlameTooLong,

  // A working copy and its files. From here on, no server sends a reason.
  kWorkingCopyExists,
  kFolderNotEmpty,
  kCheckoutUnfinished,  // The revision, and the folder.
  kHistoryLost,
  kIndexRebuilt,
  kMergeForgotten,
  kOutsideView,
  kNotTracked,
  kAddingIgnored,
  kIgnoredLeftOut,
  kAddedFileMissing,
  kRemovingUncommitted,
  kMovingMissingFile,
  kMovingDeletedFile,
  kMovingOntoTracked,
  kMovingConflict,
  kIsFolder,
  kEmptyFolderLeftOut,
  kBadRange,
  kNothingToUndo,
  kNoRoomForUndo,
  kFileInUse,
  kOpeningProgram,
  kUntrackedInTheWay,

  // Committing, shelving and locking from a working copy.
  kOnlyUntrackedChanges,  // What was tried: "commit" or "shelve".
  kMergeLacksFile,
  kUnshelvingNothing,
  kLockingUnknownFile,
  kLockStaysElsewhere,
  kEndingsRewritten,
  kChangedWithoutLock,

  // Updating, switching and merging.
  kSwitchingToNothing,
  kSwitchingToTag,  // The tag or revision.
  kSwitchConflicts,
  kDeletingOwnBranch,
  kRevisionOffBranch,
  kMergingFromOldRevision,
  kMergeUnderWay,
  kNoMergeToAbort,
  kCannotAbortMerge,
  kConflictOutsideView,
  kOpenMergeOutsideView,
  kMergeSkipsBackedOut,  // The revision that backed it out.
  kMergeBringsBackout,  // The same.
  kFileStaysInMovedFolder,

  // Bisecting.
  kBisectingWithChanges,
  kBisectUnderWay,
  kNoBisect,

  // Conflicts.
  kConflictsArose,
  kStillInConflict,
  kNoConflict,
  kMarkersLeft,
  kMarkedLines,
  kMyVersionGone,
  kCannotFollowRename,
  kToolLeftConflict,
  kToolDroppedEdits,

  // Uploads from the dashboard.
  kUploadingOldVersion,  // The branch's newest revision.
  kUploadingExistingName,

  // Certificates.
  kNewCertificate,
  kUntrustedCertificate  // The server's address.
)
// clang-format on

// A reason, with what a front end needs to know to word the hint.
struct Details {
  Reason reason = Reason::kNone;
  std::vector<std::string> paths;  // The files concerned, from the root of the collection.
  std::vector<std::string> names;
};

}  // namespace flr
