// Tells the changes that a merge only brings over from those that are new work.
#pragma once

#include "flr-server/store/store.h"

namespace flr::server {

class MergeSource {
 public:
  // `merged` is 0 for a commit that is no merge.
  MergeSource(Store& store, std::uint64_t head, std::uint64_t merged);

  // Whether this takes the merged revision's version of a file that the branch had not changed.
  [[nodiscard]] bool carries(const Change& change) const;
  // The paths where the merged revision brings a change that the commit, with these, passes over.
  [[nodiscard]] std::vector<std::string> dropped(const std::vector<Change>& changes) const;

 private:
  Store& store_;
  Id head_tree_;
  Id merged_tree_;
  std::vector<Id> base_trees_;
};

}  // namespace flr::server
