#include "fcgi/hints.h"

#include <utility>

#include "lib/api/migration_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {
namespace {

// A hint that links to one of the collection's pages, if the request was about a collection.
BrowserHint hint_with_page(const Visit& visit, std::string text, std::string label,
                           std::string_view page, Query query = {}) {
  if (visit.collection().empty()) {
    return {std::move(text)};
  }
  return {std::move(text), visit.link(page, query), std::move(label)};
}

// The file or folder that the error is about.
std::string path_concerned(const Details& details, const Visit& visit) {
  return details.paths.empty() ? visit.path() : details.paths.front();
}

// A hint that links to the newest version of the file on `branch`, or on the default branch.
BrowserHint hint_with_file(const Visit& visit, std::string text, const std::string& path,
                           const std::string& branch) {
  const std::string rev = branch.empty() ? "" : std::string(api::kBranchPrefix) + branch;
  return hint_with_page(visit, std::move(text), "Open the newest version", "files/" + path,
                        {{"rev", rev}});
}

}  // namespace

BrowserHint browser_hint(const Error& error, const Visit& visit) {
  const Details& details = error.details();
  const std::string path = path_concerned(details, visit);
  switch (details.reason) {
    case Reason::kNone:
      return {error.hint()};

    case Reason::kNoSuchCollection:
      return {"the home page lists the collections that you can read"};
    case Reason::kNoSuchRevision:
      return hint_with_page(visit, "pick a revision from the history", "History", "log");
    case Reason::kNoSuchBranch:
      return hint_with_page(visit, "pick one of the branches that exist", "Branches", "branches");
    case Reason::kNoSuchPath:
      return hint_with_page(visit, "check the name, or search for the file", "Go to file", "find",
                            {{"q", std::string(base_name(path))}, {"rev", visit.field("rev")}});
    case Reason::kNoSuchNote:
      return hint_with_page(visit, "pick a note from the list", "Notes", "notes");
    case Reason::kNoSuchStaleComment:
      return hint_with_page(visit, "see which comments are stale now", "Stale comments", "stale");
    case Reason::kNoSuchDiscussion:
      return hint_with_page(visit, "pick a discussion from the list", "Discussions", "discussions",
                            {{"all", "1"}});
    case Reason::kNoSuchReview:
      return hint_with_page(visit, "pick a review from the list", "Reviews", "reviews",
                            {{"all", "1"}});
    case Reason::kNoSuchWebhook:
      return hint_with_page(visit, "see which webhooks there are now", "Webhooks", "webhooks");
    case Reason::kNoSuchUser:
      return {"check the name; an admin of the server can add a user on the Admin page"};
    case Reason::kNoSuchGroup:
      return {"check the name; an admin of the server can create a group on the Admin page"};
    case Reason::kUserExists:
      return {"choose another name, or “Make a link” under that user's “Password…”"};
    case Reason::kPublicHidesNothing:
      return {"choose “Make it private” first"};
    case Reason::kNoSuchToken:
      return {"it may have been revoked already; your Account page lists your tokens"};
    case Reason::kNoSuchRole:
      return hint_with_page(visit, "see who has a role now; an admin of the server needs none",
                            "Settings", "settings");

    case Reason::kNeedsLogin:
      return {"log in again", "/login", "Log in"};
    case Reason::kEveryoneNeedsFolder:
      return hint_with_page(visit,
                            "add a folder rule for *, or let anyone read with “Make it public”",
                            "Settings", "settings");

    case Reason::kLockingLockedFile:
      return hint_with_page(
          visit, "wait for them to commit or unlock it; an admin can choose “Break” on the lock",
          "Locks", "locks");
    case Reason::kUnlockingOthersLock:
      return hint_with_page(visit, "ask them to unlock it; an admin can choose “Break” on the lock",
                            "Locks", "locks");
    case Reason::kLockInOtherCopy:
    case Reason::kUnlockingInOtherCopy:
      return hint_with_page(
          visit, "commit or unlock it in that working copy, or choose “Take over” on the lock",
          "Locks", "locks");
    case Reason::kLockingOldVersion:
      return hint_with_file(visit, "lock the newest version, and make your change to that", path,
                            visit.field("branch"));
    case Reason::kNewerOnOtherBranch:
      return hint_with_file(visit,
                            "lock and change the file on the branch that has its newest version, "
                            "or ask a colleague to merge that branch first",
                            path, details.names.empty() ? "" : details.names.front());

    case Reason::kNeedsLock:
      return hint_with_file(visit, "lock it under “Change this file”, and then upload it", path,
                            visit.field("branch"));
    case Reason::kCommittingLockedFile:
      return hint_with_page(visit, "keep your file, and ask them when they will be done", "Locks",
                            "locks");

    case Reason::kChangedSinceUpdate:
    case Reason::kUploadingOldVersion:
      return hint_with_file(visit, "download the newest version, and make your change to that",
                            path, visit.field("branch"));
    case Reason::kUploadingExistingName:
      return hint_with_file(visit, "rename your file, or upload it on the page of the existing one",
                            path, visit.field("branch"));
    case Reason::kFileAndFolder:
    case Reason::kFolderMovedSinceUpdate:
      return hint_with_page(visit, "see what the folders are now, and add the file there", "Files",
                            "files", {{"rev", visit.field("branch")}});

    case Reason::kWrongLineEndings:
      return {
          fmt::format("save it with {} at the end of each line, and upload it again",
                      details.names.empty() ? "the right ending" : ascii_upper(details.names[0]))};
    case Reason::kRefusedByRule:
      return {"choose another file, or ask the team to change that rule"};
    case Reason::kNameNotPortable:
      return {"give it another name"};

    case Reason::kProtectedBranch:
      return {"choose “Send it for review”, so that a colleague can approve it"};
    case Reason::kRemovingProtected:
      return {"an admin can lift the branch's protection under Settings"};
    case Reason::kReviewExists:
      return hint_with_page(visit, "new commits to the branch join that review", "Open it",
                            "reviews/" + details.names.at(0));
    case Reason::kReviewMovedOn:
      return hint_with_page(visit, "look at what is new first", "Show what is new",
                            "reviews/" + details.names.at(0), {{"since", "1"}});
    case Reason::kReviewNotReady:
      return {"see to that first; an admin can choose “Merge anyway”"};
    case Reason::kReviewConflicts:
      return {
          fmt::format("in a working copy, switch to {}, merge {} into it and commit; then have "
                      "the review approved and merged",
                      quote(details.names.at(1)), quote(details.names.at(2)))};

    case Reason::kDamagedOnServer:
      return {"ask the server's admin to verify the collection, and to repair it"};
    case Reason::kDamagedOnArrival:
      return {"try again; if that fails too, ask the server's admin to verify the collection"};
    case Reason::kBlamingBinary:
    case Reason::kBlameTooLong:
      return hint_with_page(visit, "the file's history shows who changed it", "History", "log",
                            {{"path", path}, {"rev", visit.field("rev")}});

    default:
      // No page runs into the other reasons: they concern working copies, merges or shelves.
      // The error's own hint would name a command.
      return {"go back, reload the page, and try again"};
  }
}

}  // namespace flr::web
