#include "flr-client/app/hints.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/text.h"

namespace flr::client::app {
namespace {

struct Advice {
  std::string text;
  std::optional<Button> button;
};

Button page_button(Visit& visit, const char* label, const char* page) {
  return {label, visit.link(page)};
}

// The action gets the first of the paths.
Button action_button(Visit& visit, const char* label, const char* action, const Details& details,
                     const char* flag = "") {
  const std::string path = details.paths.empty() ? "" : details.paths.front();
  return {label, visit.link(action, {{"path", path}, {flag, *flag != '\0' ? "1" : ""}}), true};
}

Advice advice_on_locks(Visit& visit, const Details& details) {
  using enum Reason;
  switch (details.reason) {
    case kNeedsLock:
    case kChangedWithoutLock:
      return {"Lock it first, and then commit.", action_button(visit, "Lock it", "lock", details)};
    case kLockingLockedFile:
    case kUnlockingOthersLock:
      return {"Ask them to commit or unlock it. An admin can break the lock on the dashboard."};
    case kCommittingLockedFile:
      return {"Untick it to commit the rest, or shelve it until it is unlocked.",
              action_button(visit, "Shelve it", "shelve", details)};
    case kLockInOtherCopy:
      return {"Commit or unlock it there, or move the lock here.",
              action_button(visit, "Move the lock here", "lock", details, "take")};
    case kUnlockingInOtherCopy:
    case kLockStaysElsewhere:
      return {"Commit or unlock it there, or move the lock here first.",
              action_button(visit, "Move the lock here", "lock", details, "take")};
    case kNewerOnOtherBranch:
      return {"Merge that branch first, or work there.",
              page_button(visit, "Show the branches", "branches")};
    case kMergeDropsLockedChange:
      return {"Merge again and keep that change, or wait until it is unlocked.",
              action_button(visit, "Call off the merge", "abort", {})};
    default:
      return {};
  }
}

Advice advice_on_changes(Visit& visit, const Details& details) {
  using enum Reason;
  switch (details.reason) {
    case kLockingOldVersion:
    case kLockingUnknownFile:
    case kChangedSinceUpdate:
    case kFolderMovedSinceUpdate:
    case kFileAndFolder:
    case kMergingFromOldRevision:
    case kNotOnBranch:
      return {"Update first, and then try again.", action_button(visit, "Update", "update", {})};
    case kProtectedBranch:
      return {"Choose “Send for review”, so that a colleague can approve it."};
    case kCheckoutUnfinished:
      return {"An update fetches what is missing.", action_button(visit, "Update", "update", {})};
    case kHistoryLost:
      return {
          "Your files are unchanged. Rejoining turns what the server has lost into changes "
          "that you can commit again.",
          action_button(visit, "Rejoin", "rejoin", {})};
    case kSwitchConflicts:
    case kMergeUnderWay:
      return {"Commit, shelve or revert your changes first.",
              page_button(visit, "Show my changes", "changes")};
    case kSightChanged:
      return {"Call the merge off, get the latest files, and then merge again.",
              page_button(visit, "Show my changes", "changes")};
    case kConflictsArose:
    case kStillInConflict:
    case kMyVersionGone:
    case kCannotFollowRename:
    case kToolLeftConflict:
      return {"Choose which version to keep.",
              page_button(visit, "Show the conflicts", "conflicts")};
    case kMarkersLeft:
    case kMarkedLines:
      return {"Edit the lines between <<<<<<< and >>>>>>>, or keep one side.",
              action_button(visit, "Open the file", "open", details)};
    case kOutsideView:
    case kConflictOutsideView:
    case kOpenMergeOutsideView:
      return {"Tick its folder first.", page_button(visit, "Choose folders", "settings")};
    case kAddedFileMissing:
    case kMergeLacksFile:
    case kRefusedByRule:
      return {"Untick it, or revert it.", action_button(visit, "Revert it", "revert", details)};
    case kUntrackedInTheWay:
      return {"Nothing was changed. Move or rename that new file, and then try again.",
              action_button(visit, "Show in folder", "reveal", details)};
    case kNameNotPortable:
      return {"Give it another name.", action_button(visit, "Show in folder", "reveal", details)};
    case kFileInUse:
      return {"All other files are done, and nothing is lost. Close it there, and FLR finishes.",
              action_button(visit, "Try again", "look", {})};
    case kEndingsRewritten:
    case kNoRoomForUndo:
    case kNothingToUndo:
      return {"", page_button(visit, "Show what can be undone", "undo")};
    case kOpeningProgram:
      return {"Open it only if you trust everyone who can change it.",
              action_button(visit, "Open it anyway", "open", details, "run")};
    case kNoSuchBranch:
    case kSwitchingToNothing:
    case kRevisionOffBranch:
      return {"Switch to another branch, or make one.",
              page_button(visit, "Show the branches", "branches")};
    case kBisectUnderWay:
      return {"End it in the terminal where it was begun."};
    case kDamagedOnServer:
    case kDamagedOnArrival:
      return {"Try again. If that fails too, tell the server's admin."};
    default:
      return advice_on_locks(visit, details);
  }
}

Advice advice_for(Visit& visit, const Details& details) {
  using enum Reason;
  const std::string server = visit.has_copy() && visit.snapshot() != nullptr
                                 ? visit.snapshot()->url.server()
                                 : visit.field("server");
  const std::string copy = visit.has_copy() ? visit.copy().known().id : visit.field("copy");
  switch (details.reason) {
    case kNeedsLogin:
      return {"", Button{"Log in", visit.home_link("login", {{"server", server}, {"copy", copy}})}};
    case kUntrustedCertificate:
      return {"Nothing was sent. Ask the server's admin for its fingerprint.",
              Button{"Enter a fingerprint",
                     visit.home_link("trust",
                                     {{"server", details.names.empty() ? server : details.names[0]},
                                      {"copy", copy}})}};
    case kNoSuchCollection:
      return {"Ask the server's admin to give you access."};
    case kWorkingCopyExists:
      return {"Choose another folder, or add this one to your list.",
              Button{"Add a working copy", visit.home_link("add")}};
    case kFolderNotEmpty:
      return {"Choose another name or place."};
    default:
      return visit.has_copy() ? advice_on_changes(visit, details) : Advice();
  }
}

void add_advice(Visit& visit, const Details& details, Outcome& outcome) {
  const auto [text, button] = advice_for(visit, details);
  if (!text.empty() && std::ranges::find(outcome.details, text) == outcome.details.end()) {
    outcome.details.push_back(text);
  }
  if (button &&
      std::ranges::find(outcome.buttons, button->label, &Button::label) == outcome.buttons.end()) {
    outcome.buttons.push_back(*button);
  }
}

}  // namespace

Outcome explain(Visit& visit, const Error& error) {
  const Reason reason = error.details().reason;
  Outcome outcome{sentence(error.what()),
                  reason == Reason::kOpeningProgram ? Tone::kWarning : Tone::kFailure};
  if (!error.cause().empty()) {
    outcome.details.push_back(sentence(error.cause()));
  }
  // With a reason, a hint that came from the server is worded for a terminal.
  if (reason == Reason::kNone && !error.hint().empty()) {
    outcome.details.push_back(sentence(error.hint()));
  }
  add_advice(visit, error.details(), outcome);
  return outcome;
}

void add_notices(Visit& visit, const std::vector<Notice>& notices, Outcome& outcome) {
  constexpr std::size_t kMaxNotices = 20;
  for (std::size_t i = 0; i < std::min(notices.size(), kMaxNotices); ++i) {
    if (notices[i].details.reason != Reason::kNewCertificate) {
      outcome.details.push_back(sentence(notices[i].text));
      add_advice(visit, notices[i].details, outcome);
    }
  }
  if (notices.size() > kMaxNotices) {
    outcome.details.push_back(
        fmt::format("There were {} more such notices.", notices.size() - kMaxNotices));
  }
}

}  // namespace flr::client::app
