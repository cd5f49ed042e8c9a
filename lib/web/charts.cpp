#include "lib/web/charts.h"

#include <algorithm>

namespace flr::web {
namespace {

constexpr std::size_t kLaneWidth = 14;
constexpr std::size_t kMaxLanes = 8;  // Any further lanes are drawn on top of the last one.
constexpr std::size_t kColours = 6;

std::size_t lane_x(std::size_t lane) {
  return std::min(lane, kMaxLanes - 1) * kLaneWidth + kLaneWidth / 2;
}

// Rows differ in height, so the lines are in an inner <svg> that stretches to fit. The revision's
// dot is outside it, and so stays round. The last, empty <svg> keeps room for the graph in the row.
Html graph_slice(const LaneRow& row, std::size_t width) {
  const std::size_t x = lane_x(row.lane);
  Html lines;
  for (const std::size_t lane : row.passing) {
    lines.add(R"(<path class=l{} d="M{} 0v40"/>)", lane % kColours, lane_x(lane));
  }
  for (const std::size_t lane : row.joining) {
    lines.add(R"(<path class=l{0} d="M{1} 0Q{1} 20 {2} 20"/>)", lane % kColours, lane_x(lane), x);
  }
  for (const std::size_t lane : row.leaving) {
    lines.add(R"(<path class=l{0} d="M{2} 20Q{1} 20 {1} 40"/>)", lane % kColours, lane_x(lane), x);
  }
  lines.add(R"(<path class=l{} d="M{} {}V{}"/>)", row.lane % kColours, x, row.has_child ? 0 : 20,
            row.has_parent ? 40 : 20);
  return Html().add(
      R"(<svg class=lanes width={0} aria-hidden=true><svg viewBox="0 0 {0} 40" preserveAspectRatio=none>{1}</svg>)"
      R"(<circle class=l{2} cx={3} cy="50%" r="4"/></svg><svg width={0} height=1 aria-hidden=true></svg>)",
      width, lines, row.lane % kColours, x);
}

}  // namespace

Html bar_chart(const std::vector<Bar>& bars, std::string_view description) {
  constexpr std::uint64_t kHeight = 100;
  constexpr std::size_t kStep = 10;
  std::uint64_t max_up = 1;
  std::uint64_t max_down = 0;
  for (const Bar& bar : bars) {
    max_up = std::max(max_up, bar.up);
    max_down = std::max(max_down, bar.down);
  }
  const auto height = [&](std::uint64_t count) {
    return (count * kHeight + max_up + max_down - 1) / (max_up + max_down);
  };
  const std::uint64_t axis = height(max_up);
  Html chart;
  chart.add(
      R"(<svg class=chart role=img aria-label="{}" viewBox="0 0 {} {}" preserveAspectRatio=none>)",
      description, bars.size() * kStep, kHeight + 2);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    chart.add(
        R"(<g><title>{0}</title><rect class=up x={1} y={2} width=8 height="{3}"/><rect class=down x={1} y={4} width=8 height="{5}"/></g>)",
        bars[i].label, i * kStep + 1, axis - height(bars[i].up), height(bars[i].up), axis + 1,
        height(bars[i].down));
  }
  return chart.add(R"(<rect class=axis y={} width="100%" height="1"/></svg>)", axis);
}

std::vector<Html> branch_graph(const std::vector<LaneRow>& rows) {
  std::size_t last_lane = 0;
  for (const LaneRow& row : rows) {
    for (const auto* lanes : {&row.passing, &row.joining, &row.leaving}) {
      last_lane = std::max({last_lane, row.lane, lanes->empty() ? 0 : lanes->back()});
    }
  }
  std::vector<Html> slices;
  slices.reserve(rows.size());
  for (const LaneRow& row : rows) {
    slices.push_back(graph_slice(row, lane_x(last_lane) + kLaneWidth / 2));
  }
  return slices;
}

}  // namespace flr::web
