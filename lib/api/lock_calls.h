// Calls about locks. A lock is on a path, in every branch at once.
//
// It belongs to the working copy that took it. Where the lock or the call names no working copy, it
// goes by its user alone.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// The `copy` of a lock that was taken over on the dashboard or through the web API.
inline constexpr std::string_view kDashboardCopy = "dashboard";

inline constexpr std::size_t kMaxPlaceBytes = 1000;

struct LockInfo {
  std::string path;
  std::string user;
  std::string branch;  // Where it was taken, or last committed to.
  std::string reason;
  std::int64_t created = 0;
  // The working copy's id, and its host and folder. Only the lock's own user is told these.
  std::string copy;
  std::string place;
  FLR_FIELDS(path, user, branch, reason, created, copy, place)
  bool operator==(const LockInfo&) const = default;
};

struct BrokenLock {
  std::uint64_t number = 0;
  std::string path;
  std::string breaker;
  std::string reason;
  std::int64_t time = 0;
  FLR_FIELDS(number, path, breaker, reason, time)
};

struct Claim {
  std::string path;
  std::optional<Entry> base;    // The version that the client would edit.
  std::optional<Entry> edited;  // What it has made of that so far, as by a cherry-pick.
  FLR_FIELDS(path, base, edited)
};

// Takes all of the locks, or none.
struct Lock {
  static constexpr std::string_view kName = "flr.lock";
  static constexpr Need kNeed = Need::kWrite;
  std::string branch;
  std::vector<Claim> files;
  std::string reason;
  bool force = false;        // Even if a newer version exists. Never takes another's lock.
  std::uint64_t merged = 0;  // A revision that the client is merging, and so has.
  std::string copy;
  std::string place;
  bool take = false;  // Takes over the caller's own locks from their other working copies.
  FLR_FIELDS(branch, files, reason, force, merged, copy, place, take)
  using Reply = Done;
};

// Releases all of the locks, or none. A path that is not locked is passed over.
struct Unlock {
  static constexpr std::string_view kName = "flr.unlock";
  static constexpr Need kNeed = Need::kRead;  // A holder who lost the right to write can let go.
  std::vector<std::string> paths;
  // Also the caller's locks in other working copies. For admins: breaks others' locks.
  bool force = false;
  std::string reason;
  std::string copy;
  FLR_FIELDS(paths, force, reason, copy)
  struct Reply {
    std::vector<LockInfo> released;
    FLR_FIELDS(released)
  };
};

// In byte order of their paths.
struct ListLocks {
  static constexpr std::string_view kName = "flr.listLocks";
  static constexpr Need kNeed = Need::kRead;
  std::string after;  // The last path of the previous page.
  std::string path;   // Only in or below this.
  FLR_FIELDS(after, path)
  struct Reply {
    std::vector<LockInfo> locks;
    bool more = false;
    FLR_FIELDS(locks, more)
  };
};

struct RuleFile {
  std::string path;
  std::string text;  // UTF-8.
  FLR_FIELDS(path, text)
  bool operator==(const RuleFile&) const = default;
};

// The rules at the head of a branch, which a partial checkout may not have on its disk: every
// .flrattributes, .flrcomments, and the ignore files in the folders above `view`.
struct RuleFiles {
  static constexpr std::string_view kName = "flr.ruleFiles";
  static constexpr Need kNeed = Need::kRead;
  std::string branch;
  std::vector<std::string> view;
  std::uint64_t revision = 0;  // Instead of the head of a branch.
  FLR_FIELDS(branch, view, revision)
  struct Reply {
    std::vector<RuleFile> files;  // In byte order of their paths.
    FLR_FIELDS(files)
  };
};

}  // namespace flr::api
