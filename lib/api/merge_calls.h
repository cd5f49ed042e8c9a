// What a client asks so that a merge, an update or a rejoin comes out right.
#pragma once

#include "lib/api/history_calls.h"

namespace flr::api {

// How the message that `flr backout` drafts starts. The revision's number and a colon follow.
inline constexpr std::string_view kBackoutDraft = "Back out revision ";

// Which of these versions `revision` has had, in its ancestors that `other` lacks.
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

struct Backout {
  Revision revision;  // With only the first line of its message.
  std::uint64_t undone = 0;
  FLR_FIELDS(revision, undone)
};

// The revisions that `mine` has and `theirs` lacks, and that took back work of their branch after
// it was last merged. Oldest first.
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

// Those of these revisions that the collection has, in the order asked.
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

// Those of these objects whose content the server cannot give: purged, or never stored.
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
