// Finds the revision that wrote each line of a file, through renames and merges.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

struct Blame {
  std::string text;                      // As UTF-8.
  std::vector<std::uint64_t> revisions;  // One for each line; 0 if it is not committed.
  std::map<std::uint64_t, api::Revision> details;
};

// Of the file that `revision` has at `path` or, if given, of `edited`, which was made from that.
// Throws kInvalid unless it is text.
Blame blame_file(WorkingCopy& copy, std::uint64_t revision, const std::string& path,
                 const std::optional<std::string>& edited);

}  // namespace flr::client
