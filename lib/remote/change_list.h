// The files that differ between two revisions, as people are shown them: a renamed file is one
// change. `flr diff`, `flr show`, the dashboard and its API all get their lists here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "lib/content/entry.h"
#include "lib/remote/session.h"

namespace flr::remote {

struct ChangeQuery {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  // If not empty, only the files in or below these paths count. A file that was moved into them is
  // then added, and one that was moved out is deleted.
  std::vector<std::string> paths;

  // The rest choose a part of that list, and never change an item of it.
  std::string only;   // The changes in or below this path.
  std::string after;  // The last path of the previous page.
  std::size_t limit = SIZE_MAX;
};

struct ChangeList {
  std::vector<Change> changes;  // In byte order of their new paths.
  bool more = false;
};

ChangeList list_changes(const Session& session, const ChangeQuery& query);

}  // namespace flr::remote
