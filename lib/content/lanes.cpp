#include "lib/content/lanes.h"

#include <algorithm>

namespace flr {

std::size_t Lanes::free_lane(std::size_t from) {
  while (from < awaited_.size() && awaited_[from] != 0) {
    ++from;
  }
  awaited_.resize(std::max(awaited_.size(), from + 1));
  return from;
}

LaneRow Lanes::add(std::uint64_t revision, const std::vector<std::uint64_t>& parents) {
  LaneRow row;
  row.lane = std::ranges::find(awaited_, revision) - awaited_.begin();
  row.has_child = row.lane < awaited_.size();
  row.lane = row.has_child ? row.lane : free_lane(0);
  for (std::size_t lane = 0; lane < awaited_.size(); ++lane) {
    if (lane != row.lane && awaited_[lane] == revision) {
      row.joining.push_back(lane);
      awaited_[lane] = 0;
    } else if (lane != row.lane && awaited_[lane] != 0) {
      row.passing.push_back(lane);
    }
  }

  row.has_parent = !parents.empty();
  awaited_[row.lane] = row.has_parent ? parents[0] : 0;
  for (std::size_t i = 1; i < parents.size(); ++i) {
    row.leaving.push_back(free_lane(row.lane + 1));
    awaited_[row.leaving.back()] = parents[i];
  }
  return row;
}

}  // namespace flr
