// Tells which changes of a merge commit only come from the merged revision, and which are new work.
// Locks and folder rules treat the two differently.
// Threads: one at a time, like the store that it borrows.
#pragma once

#include "flr-server/store/store.h"

namespace flr::server {

class MergeSource {
 public:
  // `head` is the branch's newest revision, and `merged` the one being merged into it. For an
  // ordinary commit `merged` is 0, and then nothing is carried or dropped.
  MergeSource(Store& store, std::uint64_t head, std::uint64_t merged);

  // Whether the change only takes the merged revision's version of a file that the branch has not
  // changed since a merge base.
  [[nodiscard]] bool carries(const Change& change) const;
  // The paths that the merged revision changed, but that the commit leaves as the branch has them.
  // `changes` are the commit's, sorted by path.
  [[nodiscard]] std::vector<std::string> dropped(const std::vector<Change>& changes) const;

 private:
  Store& store_;
  Id head_tree_;
  Id merged_tree_;
  std::vector<Id> base_trees_;
};

}  // namespace flr::server
