// Lays out the graph of a history for drawing. Each revision gets a row, and each line of descent
// gets a column, called a lane.
#pragma once

#include <cstdint>
#include <vector>

namespace flr {

// What to draw in one revision's row. Lanes are numbered from 0, starting at the left.
struct LaneRow {
  std::size_t lane = 0;              // The lane in which the revision itself lies.
  std::vector<std::size_t> passing;  // Other lanes that run through the row.
  // Lanes that end at this revision. All lie to the right of `lane`.
  std::vector<std::size_t> joining;
  // Lanes that start here for a merge's other parents, also to the right.
  std::vector<std::size_t> leaving;
  bool has_child = false;   // Whether `lane` continues upward.
  bool has_parent = false;  // Whether `lane` continues downward.
};

class Lanes {
 public:
  // Lays out the next row. Each revision must be added before its parents.
  LaneRow add(std::uint64_t revision, const std::vector<std::uint64_t>& parents);

 private:
  std::size_t free_lane(std::size_t from);

  std::vector<std::uint64_t> awaited_;  // The revision that each lane leads to; 0 if it is free.
};

}  // namespace flr
