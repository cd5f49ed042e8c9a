// Calls that give a client the facts that it needs for a merge, an update or a rejoin.
#pragma once

#include "lib/api/history_calls.h"

namespace flr::api {

// The start of the message that `flr backout` drafts. The revision's number and a colon follow.
inline constexpr std::string_view kBackoutDraft = "Back out revision ";

// Tells which of these file versions occur in the ancestors of `revision` that are not also
// ancestors of `other`.
struct HadVersions {
  static constexpr std::string_view kName = "flr.hadVersions";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::uint64_t other = 0;
  std::vector<FileVersion> versions;
  FLR_FIELDS(revision, other, versions)
  struct Reply {
    std::vector<std::string> paths;
    FLR_FIELDS(paths)
  };
};

// Fails as the commit of this merge would, if that is because of files that are hidden from the
// caller. So they need not settle its conflicts in vain.
struct CheckHiddenMerge {
  static constexpr std::string_view kName = "flr.checkHiddenMerge";
  static constexpr Need kNeed = Need::kRead;
  std::string branch;
  std::uint64_t merged = 0;
  FLR_FIELDS(branch, merged)
  using Reply = Done;
};

struct Backout {
  Revision revision;  // The revision that backed another out, with the first line of its message.
  std::uint64_t undone = 0;  // The revision that it backed out.
  FLR_FIELDS(revision, undone)
};

// Lists the revisions that `mine` has and `theirs` lacks, and that backed out work of the other
// branch after that was last merged. The oldest comes first.
struct Backouts {
  static constexpr std::string_view kName = "flr.backouts";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t mine = 0;
  std::uint64_t theirs = 0;
  FLR_FIELDS(mine, theirs)
  struct Reply {
    std::vector<Backout> backouts;
    FLR_FIELDS(backouts)
  };
};

// Returns those of the revisions that the collection has, in the order in which they were asked
// for.
struct FindRevisions {
  static constexpr std::string_view kName = "flr.findRevisions";
  static constexpr Need kNeed = Need::kRead;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<NumberedId> revisions;
    FLR_FIELDS(revisions)
  };
};

// Returns those of the objects that the server cannot supply, because they were purged or never
// stored.
struct FindGone {
  static constexpr std::string_view kName = "flr.findGone";
  static constexpr Need kNeed = Need::kRead;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<Id> ids;
    FLR_FIELDS(ids)
  };
};

}  // namespace flr::api
