// The simplified history of a file or folder: its last change, the last changes before that one,
// and so on, following a file's renames. last_change.h says which changes that leaves out.
#pragma once

#include <set>

#include "flr-server/store/store.h"

namespace flr::server {

// Returns the path that the file at `path` in `revision` has in one of its parents. That is `path`
// itself unless the file was renamed.
std::string name_in_parent(Store& store, std::uint64_t revision, std::uint64_t parent,
                           const std::string& path);

// Reads only as far back as it is asked. Threads: one at a time, like the store that it borrows.
class PathLog {
 public:
  PathLog(Store& store, const std::vector<std::uint64_t>& tips, const std::string& path);

  // Returns the newest change with a number below `number`, or 0 if there is none. `number` must
  // get lower from call to call.
  std::uint64_t next_below(std::uint64_t number);

 private:
  void add_last_change(std::uint64_t revision, std::string path);

  Store& store_;
  // Changes whose parents have not been looked at, with the path's name in each. Newest first.
  std::set<std::pair<std::uint64_t, std::string>, std::greater<>> waiting_;
};

}  // namespace flr::server
