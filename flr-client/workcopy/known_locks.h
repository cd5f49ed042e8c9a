// What a working copy last heard about locks, and the read-only files that follow from it.
//
// This only keeps people from starting an edit that would be refused. The server decides.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/lock_calls.h"
#include "lib/content/attributes.h"

namespace flr::client {

struct KnownLocks {
  static KnownLocks load(Index& index);

  std::string user;
  std::string copy;  // This working copy's id, if any lock of the user's names one.
  std::map<std::string, api::LockInfo, std::less<>> by_path;
  std::vector<api::RuleFile> rule_files;
  Attributes attributes;

  // Whether this working copy holds the lock. A lock of its user that names no working copy counts
  // too.
  [[nodiscard]] bool is_mine(std::string_view path) const;
  // Whether the user holds the lock in another working copy, or on the dashboard.
  [[nodiscard]] bool is_mine_elsewhere(std::string_view path) const;
  // Whether the file needs a lock that this working copy does not hold.
  [[nodiscard]] bool lacks_lock(std::string_view path) const;
};

// These three update what is known, and then the permissions of the files. A file whose lock is
// lacking becomes read-only, unless it has edits. One whose lock is no longer lacking becomes
// writable.
KnownLocks refresh_locks(WorkingCopy& copy);
void refresh_locks_and_rules(WorkingCopy& copy);
void note_committed(WorkingCopy& copy, std::span<const FileState> files, bool kept_locks);

}  // namespace flr::client
