// The changes that `flr diff` and its kin are about, and their content.
#pragma once

#include <span>

#include "flr-client/transfer/download.h"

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
  Contents contents_{copy_};
};

}  // namespace flr::client
