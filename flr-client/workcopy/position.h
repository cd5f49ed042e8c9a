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
  // Every row's base is this revision's, unless the row is `ahead`.
  std::uint64_t revision = 0;
  Id id;
  std::uint64_t committed = 0;  // The newest revision that any row is ahead with; else 0.
  Id committed_id;
  View view;
  std::uint64_t merging = 0;  // The next commit's second parent; else 0.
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

  // The revision that people are told.
  [[nodiscard]] std::uint64_t shown() const { return committed != 0 ? committed : revision; }
};

}  // namespace flr::client
