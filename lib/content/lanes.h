// Lays out a history as lanes, one revision a row, for drawing.
#pragma once

#include <cstdint>
#include <vector>

namespace flr {

// Lanes count from 0, at the left.
struct LaneRow {
  std::size_t lane = 0;
  std::vector<std::size_t> passing;  // Other lanes that run through the row.
  std::vector<std::size_t> joining;  // Lanes that end at this revision. All lie right of `lane`.
  std::vector<std::size_t> leaving;  // Lanes that start here, toward its further parents. The same.
  bool has_child = false;            // Whether `lane` comes from above.
  bool has_parent = false;           // Whether it goes on below.
};

class Lanes {
 public:
  // Revisions must come before their parents.
  LaneRow add(std::uint64_t revision, const std::vector<std::uint64_t>& parents);

 private:
  std::size_t free_lane(std::size_t from);

  std::vector<std::uint64_t> awaited_;  // The revision that each lane leads to; 0 if it is free.
};

}  // namespace flr
