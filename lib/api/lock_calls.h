// Calls about locks. A lock is on a path, and holds in every branch at once.
//
// A lock belongs to the working copy that took it. If the lock or the call names no working copy,
// only the user is compared.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// The `copy` of a lock that was taken over on the dashboard or through the web API.
inline constexpr std::string_view kDashboardCopy = "dashboard";

// The limit for LockInfo::place.
inline constexpr std::size_t kMaxPlaceBytes = 1000;

struct LockInfo {
  std::string path;
  std::string user;
  std::string branch;  // The branch on which it was taken, or last committed to.
  std::string reason;
  std::int64_t created = 0;
  // The working copy's id, and its host and folder. The server tells these only to the lock's
  // owner.
  std::string copy;
  std::string place;
  FLR_FIELDS(path, user, branch, reason, created, copy, place)
  bool operator==(const LockInfo&) const = default;
};

// The record of a lock that someone other than its owner removed.
struct BrokenLock {
  std::uint64_t number = 0;
  std::string path;
  std::string breaker;
  std::string reason;
  std::int64_t time = 0;
  FLR_FIELDS(number, path, breaker, reason, time)
};

// One file that a client asks to lock.
struct Claim {
  std::string path;
  std::optional<Entry> base;  // The version that the client would edit.
  // Its edited version, if it has one already, as after a cherry-pick.
  std::optional<Entry> edited;
  FLR_FIELDS(path, base, edited)
};

// Takes all of the locks, or none.
struct Lock {
  static constexpr std::string_view kName = "flr.lock";
  static constexpr Need kNeed = Need::kWrite;
  std::string branch;
  std::vector<Claim> files;
  std::string reason;
  // Locks a file even if a newer version of it exists. This never takes another user's lock.
  bool force = false;
  // A revision that the client is merging, whose versions it therefore has.
  std::uint64_t merged = 0;
  std::string copy;  // This and `place` are as in LockInfo.
  std::string place;
  bool take = false;  // Takes over the caller's own locks from their other working copies.
  FLR_FIELDS(branch, files, reason, force, merged, copy, place, take)
  using Reply = Done;
};

// Releases all of the locks, or none. A path that is not locked is skipped.
struct Unlock {
  static constexpr std::string_view kName = "flr.unlock";
  // Reading is enough, so that a user who has lost the right to write can still unlock.
  static constexpr Need kNeed = Need::kRead;
  std::vector<std::string> paths;
  // Also releases the caller's locks in other working copies. An admin can break others' locks.
  bool force = false;
  std::string reason;
  std::string copy;
  // If `holder` is set, only a lock that this user took at the time `created` is released. Any
  // other lock is refused, since the caller has not seen it.
  std::string holder;
  std::int64_t created = 0;
  FLR_FIELDS(paths, force, reason, copy, holder, created)
  struct Reply {
    std::vector<LockInfo> released;
    FLR_FIELDS(released)
  };
};

// Lists locks, in byte order of their paths.
struct ListLocks {
  static constexpr std::string_view kName = "flr.listLocks";
  static constexpr Need kNeed = Need::kRead;
  std::string after;  // The last path of the previous page.
  std::string path;   // Only the locks in or below this path.
  FLR_FIELDS(after, path)
  struct Reply {
    std::vector<LockInfo> locks;
    bool more = false;
    FLR_FIELDS(locks, more)
  };
};

// Lists the caller's locks that were broken, newest first, except for those they have dismissed.
struct ListBrokenLocks {
  static constexpr std::string_view kName = "flr.listBrokenLocks";
  static constexpr Need kNeed = Need::kRead;
  std::string path;  // Only this file, unless it is empty.
  FLR_FIELDS(path)
  struct Reply {
    std::vector<BrokenLock> locks;
    FLR_FIELDS(locks)
  };
};

// Takes some of the caller's broken locks off that list.
struct DismissBrokenLocks {
  static constexpr std::string_view kName = "flr.dismissBrokenLocks";
  static constexpr Need kNeed = Need::kRead;
  std::string path;         // Only this file, unless it is empty.
  std::uint64_t up_to = 0;  // The number of the newest one that the caller has seen.
  FLR_FIELDS(path, up_to)
  using Reply = Done;
};

struct RuleFile {
  std::string path;
  std::string text;  // UTF-8.
  FLR_FIELDS(path, text)
  bool operator==(const RuleFile&) const = default;
};

// Returns the rule files at the head of a branch, which a partial checkout may not have on its
// disk. Those are every .flrattributes, the .flrcomments, and the ignore files in the folders above
// `view`.
struct RuleFiles {
  static constexpr std::string_view kName = "flr.ruleFiles";
  static constexpr Need kNeed = Need::kRead;
  std::string branch;
  std::vector<std::string> view;  // The paths that the partial checkout holds.
  std::uint64_t revision = 0;     // If set, this revision is read instead of the branch's head.
  FLR_FIELDS(branch, view, revision)
  struct Reply {
    std::vector<RuleFile> files;  // In byte order of their paths.
    FLR_FIELDS(files)
  };
};

}  // namespace flr::api
