// Draws history as a graph in text, for `flr log --graph`.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "lib/content/lanes.h"

namespace flr::client {

// Prints the row with `text` beside its revision, and lines above and below for joins and forks.
void print_graph_row(const LaneRow& row, std::string_view text);

using Parents = std::map<std::uint64_t, std::vector<std::uint64_t>>;

// For a graph that leaves some revisions out. For each revision in `parents`, finds its nearest
// ancestors in `shown`, leaving out any that it also reaches through another of those.
Parents nearest_shown_ancestors(const Parents& parents, const std::set<std::uint64_t>& shown);

}  // namespace flr::client
