// Charts and the graph of branches, as SVG that the style sheet colours.
#pragma once

#include <vector>

#include "fcgi/views/html.h"
#include "lib/content/lanes.h"

namespace flr::web {

struct Bar {
  std::string label;  // Shown when the pointer rests on it.
  std::uint64_t up = 0;
  std::uint64_t down = 0;
};

// `description` is for those who cannot see it.
Html bar_chart(const std::vector<Bar>& bars, std::string_view description);

// One for each row, all of the same width.
std::vector<Html> lane_pictures(const std::vector<LaneRow>& rows);

}  // namespace flr::web
