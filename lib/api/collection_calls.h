// Calls by which admins look after collections, and the server as a whole. Each of the first five
// is about the collection that its envelope names.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

struct CollectionState {
  std::string name;
  bool is_archived = false;
  std::int64_t erase_at = 0;       // If it is deleted: until when it can be restored. Otherwise 0.
  std::uint64_t stored_bytes = 0;  // What counts against the quota.
  std::uint64_t quota = 0;         // In bytes, or 0 for none.
  FLR_FIELDS(name, is_archived, erase_at, stored_bytes, quota)
};

// As in "1.5 GiB of 10.0 GiB, archived".
std::string state_in_words(const CollectionState& state);

// As in "The last backup began 3 hours ago."
std::string backup_in_words(std::optional<std::int64_t> last_backup);

// Reads a size such as 500G, or "none" or nothing for 0. Throws kUsage.
std::uint64_t typed_quota(std::string_view text);

// Changes the fields that are given. The former name goes on working until another collection takes
// it. An archived collection can only be read.
struct EditCollection {
  static constexpr std::string_view kName = "flr.editCollection";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::optional<std::string> name;
  std::optional<bool> archived;
  std::optional<std::uint64_t> quota;
  FLR_FIELDS(name, archived, quota)
  using Reply = CollectionState;
};

// Takes it away from all users. It is erased after the time that the server's settings give.
struct DeleteCollection {
  static constexpr std::string_view kName = "flr.deleteCollection";
  static constexpr Need kNeed = Need::kSiteAdmin;
  FLR_FIELDS()
  using Reply = CollectionState;
};

// Brings a deleted collection back, with its roles.
struct RestoreCollection {
  static constexpr std::string_view kName = "flr.restoreCollection";
  static constexpr Need kNeed = Need::kSiteAdmin;
  FLR_FIELDS()
  using Reply = CollectionState;
};

// Removes a deleted collection's files now.
struct EraseCollection {
  static constexpr std::string_view kName = "flr.eraseCollection";
  static constexpr Need kNeed = Need::kSiteAdmin;
  FLR_FIELDS()
  using Reply = Done;
};

// The room that all versions of a file, or of a folder's files, take on the server. Content that
// several paths share counts for the one that had it first.
struct PathUsage {
  std::string path;
  bool is_folder = false;
  std::uint64_t stored_bytes = 0;
  std::uint64_t versions = 0;
  std::uint64_t size = 0;  // At the head of the default branch, or 0 if that lacks it.
  FLR_FIELDS(path, is_folder, stored_bytes, versions, size)
};

// Tells what takes the room in a folder. It reads the whole history the first time, so repeat the
// call until `counted` equals `revisions`. Until then, the lists are empty.
struct MeasureUsage {
  static constexpr std::string_view kName = "flr.measureUsage";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  std::string path;
  FLR_FIELDS(path)
  struct Reply {
    std::uint64_t counted = 0;
    std::uint64_t revisions = 0;
    CollectionState collection;
    PathUsage total;
    std::vector<PathUsage> items;    // The 200 largest of what is directly in the folder.
    std::vector<PathUsage> largest;  // The 20 largest files anywhere below it.
    FLR_FIELDS(counted, revisions, collection, total, items, largest)
  };
};

// Lists all collections, the deleted ones too.
struct ListCollectionStates {
  static constexpr std::string_view kName = "flr.listCollectionStates";
  static constexpr Need kNeed = Need::kSiteAdmin;
  static constexpr bool kOnlyReads = true;
  FLR_FIELDS()
  struct Reply {
    std::vector<CollectionState> collections;
    std::optional<std::int64_t> last_backup;  // When the last sound backup began.
    FLR_FIELDS(collections, last_backup)
  };
};

// Fails unless the server can read its accounts, and its disk takes writes and has room.
struct CheckReady {
  static constexpr std::string_view kName = "flr.checkReady";
  static constexpr Need kNeed = Need::kNothing;
  FLR_FIELDS()
  struct Reply {
    bool is_read_only = false;
    FLR_FIELDS(is_read_only)
  };
};

// Returns the server's metrics in the text format of Prometheus. Only an admin of the server may
// ask, but their token may be limited to reading.
struct ReadMetrics {
  static constexpr std::string_view kName = "flr.readMetrics";
  static constexpr Need kNeed = Need::kAnyToken;
  FLR_FIELDS()
  struct Reply {
    std::string text;
    FLR_FIELDS(text)
  };
};

}  // namespace flr::api
