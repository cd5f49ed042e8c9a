// Bar charts and the graph of branches, as inline SVG. Their colours are in styles/charts.css.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lib/content/lanes.h"
#include "lib/web/html.h"

namespace flr::web {

struct Bar {
  std::string label;       // The tooltip.
  std::uint64_t up = 0;    // The count that is drawn above the axis.
  std::uint64_t down = 0;  // The count that is drawn below it.
};

// `description` is what a screen reader says in place of the chart.
Html bar_chart(const std::vector<Bar>& bars, std::string_view description);

// Returns the graph of branches in slices, one for each row of a history. All have the same width.
std::vector<Html> branch_graph(const std::vector<LaneRow>& rows);

}  // namespace flr::web
