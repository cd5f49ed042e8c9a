// Calls about shelves: uncommitted changes that are parked on the server, under a name.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

inline constexpr std::size_t kMaxShelfMessageBytes = 2000;

struct ShelfInfo {
  std::string name;
  std::string user;
  std::string branch;
  std::uint64_t revision = 0;  // That the work started from.
  std::string message;
  std::int64_t created = 0;
  std::uint64_t files = 0;
  std::uint64_t number = 0;  // New each time that the name is used.
  FLR_FIELDS(name, user, branch, revision, message, created, files, number)
};

// The content must be on the server already. Changes may be sent ahead, as for a Commit.
struct Shelve {
  static constexpr std::string_view kName = "flr.shelve";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;      // Empty to have one made up.
  bool replace = false;  // The caller's own shelf of that name.
  std::string branch;
  std::uint64_t revision = 0;
  std::string message;
  std::vector<Change> changes;
  std::string key;
  std::uint64_t staged = 0;
  FLR_FIELDS(name, replace, branch, revision, message, changes, key, staged)
  using Reply = ShelfInfo;
};

// Newest first.
struct ListShelves {
  static constexpr std::string_view kName = "flr.listShelves";
  static constexpr Need kNeed = Need::kRead;
  FLR_FIELDS()
  struct Reply {
    std::vector<ShelfInfo> shelves;
    FLR_FIELDS(shelves)
  };
};

// A page of a shelf's changes, in byte order of their paths.
struct ReadShelf {
  static constexpr std::string_view kName = "flr.readShelf";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t number = 0;
  std::string after;
  FLR_FIELDS(number, after)
  struct Reply {
    std::vector<Change> changes;
    bool more = false;
    FLR_FIELDS(changes, more)
  };
};

// For its owner, or an admin.
struct DeleteShelf {
  static constexpr std::string_view kName = "flr.deleteShelf";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;
  FLR_FIELDS(name)
  using Reply = Done;
};

}  // namespace flr::api
