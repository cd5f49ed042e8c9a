// Takes a working copy back to the newest revision that the server still has, after a restore.
//
// No file is touched: only the bases change, so what the lost commits did becomes uncommitted work.
// An ordinary update then merges that onto the head.
#pragma once

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

struct Parting {
  // The newest revision that both have. Nothing if that is not known: each file that differs from
  // the head's will then be a conflict.
  std::optional<std::uint64_t> shared;
  std::uint64_t lost = 0;    // How many of the revisions that the copy knows are gone.
  bool ended_merge = false;  // A merge was under way. Its changes stay.
};

// Nothing, and no change, if the server has all that the copy stands on.
std::optional<Parting> go_back_to_shared(WorkingCopy& copy);

}  // namespace flr::client
