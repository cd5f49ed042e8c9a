// The changes that `flr diff` and its kin are about, and their content.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/comments/part_diff.h"
#include "lib/content/entry.h"
#include "lib/content/patch.h"
#include "lib/remote/contents.h"

namespace flr::client {

struct Changes {
  std::vector<Change> list;
  std::uint64_t from = 0;  // The revision that they start from.
  bool is_on_disk = true;  // Whether their new side is the working copy's files.
};

// An untracked file's entry has only its mode and size, since it has not been read.
enum class UntrackedFiles { kLeaveOut, kCountAsAdded };

// Of files that changed_files() or a selection gave. A missing one counts as deleted.
Changes changes_of(WorkingCopy& copy, std::span<const FileState> files, UntrackedFiles untracked);

// Uncommitted ones without a range; with "A", from that revision to the disk; or else "A:B".
Changes find_changes(WorkingCopy& copy, const std::optional<std::string>& range,
                     const std::vector<std::string>& paths,
                     UntrackedFiles untracked = UntrackedFiles::kLeaveOut);

// A revision's own, against its first parent.
Changes changes_in(const Server& server, const api::Revision& revision);

// Reads are quickest in the order of the changes, each new side before its old.
class ChangeReader {
 public:
  ChangeReader(WorkingCopy& copy, const Changes& changes);
  std::string read(const Change& change, const Entry& entry, bool is_after);

 private:
  WorkingCopy& copy_;
  const bool is_on_disk_;
  remote::Contents contents_ = copy_.contents();
};

// Gives `take` the diff of each file that has one in that part.
void for_each_diff(WorkingCopy& copy, Changes changes, comments::Part part,
                   const std::function<void(const FileDiff&)>& take);

}  // namespace flr::client
