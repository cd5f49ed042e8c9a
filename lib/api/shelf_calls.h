// Calls about shelves: uncommitted changes that are kept on the server under a name.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

inline constexpr std::size_t kMaxShelfMessageBytes = 2000;

struct ShelfInfo {
  std::string name;
  std::string user;
  std::string branch;
  std::uint64_t revision = 0;  // The revision that the work started from.
  std::string message;
  std::int64_t created = 0;
  std::uint64_t files = 0;
  std::uint64_t number = 0;  // A shelf that reuses a name gets a new number.
  FLR_FIELDS(name, user, branch, revision, message, created, files, number)
};

// Creates a shelf. The content must be on the server already. Changes may be sent in advance with
// StageChanges, as for a Commit.
struct Shelve {
  static constexpr std::string_view kName = "flr.shelve";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;      // If this is empty, the server makes up a name.
  bool replace = false;  // Allows replacing the caller's own shelf of that name.
  std::string branch;
  std::uint64_t revision = 0;
  std::string message;
  std::vector<Change> changes;
  std::string key;
  std::uint64_t staged = 0;
  FLR_FIELDS(name, replace, branch, revision, message, changes, key, staged)
  using Reply = ShelfInfo;
};

// Lists the shelves, newest first.
struct ListShelves {
  static constexpr std::string_view kName = "flr.listShelves";
  static constexpr Need kNeed = Need::kRead;
  FLR_FIELDS()
  struct Reply {
    std::vector<ShelfInfo> shelves;
    FLR_FIELDS(shelves)
  };
};

// Lists one page of a shelf's changes, in byte order of their paths.
struct ReadShelf {
  static constexpr std::string_view kName = "flr.readShelf";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t number = 0;
  std::string after;  // The last path of the previous page.
  FLR_FIELDS(number, after)
  struct Reply {
    std::vector<Change> changes;
    bool more = false;
    FLR_FIELDS(changes, more)
  };
};

// Deletes a shelf. Only its owner or an admin may.
struct DeleteShelf {
  static constexpr std::string_view kName = "flr.deleteShelf";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;
  FLR_FIELDS(name)
  using Reply = Done;
};

}  // namespace flr::api
