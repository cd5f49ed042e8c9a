// Draws history as a graph in text, for `flr log --graph`.
#pragma once

#include <string_view>

#include "lib/content/lanes.h"

namespace flr::client {

// Prints the row with `text` beside its revision, and lines above and below for joins and forks.
void print_graph_row(const LaneRow& row, std::string_view text);

}  // namespace flr::client
