// Calls by which the server remembers which version of a file a user has, when that user has no
// working copy to remember it. An upload from the dashboard is checked against that version.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// Records that the caller has taken a file, or a whole folder, from a revision.
struct RecordFetch {
  static constexpr std::string_view kName = "flr.recordFetch";
  static constexpr Need kNeed = Need::kWrite;
  std::string path;  // Empty for the whole collection.
  std::uint64_t revision = 0;
  // Leaves an earlier record in place, if that has a version of the file. Taking a lock sets this,
  // since the copy that the user is editing may be older than the version that they lock.
  bool unless_known = false;
  std::vector<std::string> more_paths;  // They are recorded like `path`, in the same transaction.
  FLR_FIELDS(path, revision, unless_known, more_paths)
  using Reply = Done;
};

// Tells which version of a file the caller took last, alone or with a folder.
struct LastFetch {
  static constexpr std::string_view kName = "flr.lastFetch";
  static constexpr Need kNeed = Need::kWrite;
  std::string path;
  FLR_FIELDS(path)
  struct Reply {
    std::optional<Entry> file;  // Absent if they never took one.
    FLR_FIELDS(file)
  };
};

}  // namespace flr::api
