// Where a working copy stands: its branch, revision and view, and a merge that is under way.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flr-client/workcopy/view.h"
#include "lib/content/id.h"

namespace flr::client {

struct Position {
  std::string branch;
  // The base of every row of the index is from this revision, unless the row is `ahead`.
  std::uint64_t revision = 0;
  Id id;
  // The working copy's newest own commit, if others committed between `revision` and that.
  // Otherwise 0.
  std::uint64_t committed = 0;
  Id committed_id;
  View view;
  // The revision that is being merged, which will be the next commit's second parent. Otherwise 0.
  std::uint64_t merging = 0;
  Id merging_id;
  std::string draft;          // A message for the next commit.
  std::vector<Id> backs_out;  // The revisions that the next commit takes back.

  void end_merge() {
    merging = 0;
    merging_id = {};
  }
  void drop_draft() {
    draft.clear();
    backs_out.clear();
  }

  // The revision that users are told they are at.
  [[nodiscard]] std::uint64_t shown() const { return committed != 0 ? committed : revision; }
};

}  // namespace flr::client
