// The changes between two revisions, as the data for parts/diff.html.
//
// A page holds a limited number of files, bytes and rows. What it leaves out of a file is behind a
// link to the same page with ?file=PATH, which shows only that file.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fcgi/visit.h"
#include "lib/api/discussion_calls.h"

namespace flr::web {

// Only the page of a single revision has `discussions`, and lets a logged-in visitor start one.
void add_changes(Visit& visit, std::uint64_t from, std::uint64_t to,
                 std::optional<std::vector<api::Discussion>> discussions, Data& data);

}  // namespace flr::web
