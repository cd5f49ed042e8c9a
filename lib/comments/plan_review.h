// The part of a Review that follows each function that was ever planned.
//
// Nothing is counted as it happens. Each version of a file lists its functions that were once
// planned, each in the state that it has there. So a function counts once, however often it was
// written, picked, merged or backed out. One that is deleted stays on the list of its file as
// absent, so that it is known again if it comes back.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "lib/comments/findings.h"
#include "lib/comments/function_matching.h"

namespace flr::comments {

class PlanReview {
 public:
  explicit PlanReview(std::uint64_t revision) : revision_(revision) {}

  // These three are as in Review.
  void expect_no_plans() { has_old_plans_ = false; }
  void add(const FileVersion& before, const FileVersion& after);
  void add_merged(const FileVersion& other, const FileVersion& after);

  // Adds the plans and former plans of the changed files to `files`. Returns the functions that
  // were planned before the change, and now have code.
  std::vector<Plan> finish(std::map<std::string, Findings>& files);

 private:
  // What matching by name has left over of the comparison with one parent.
  struct Leftovers {
    std::vector<FunctionTraits> lost;    // Functions that were once planned.
    std::vector<FunctionTraits> gained;  // Any functions.
    std::vector<std::size_t> places;     // The index in `functions_` of each that was gained.
    std::vector<Plan> absent;            // Those that the parent already lacked.
  };

  void compare(const FileVersion& before, const std::string& path);
  // Records that functions_[place] is the function that `old` was.
  void continue_plan(const Plan& old, std::size_t place);
  void follow_moves(Leftovers& parent, const std::set<std::uint64_t>& deleted);
  void bring_back_absent(Leftovers& parent);

  const std::uint64_t revision_;
  bool has_old_plans_ = true;
  std::vector<FunctionTraits> current_;  // The functions of the file that was added last.
  std::size_t parent_ = 0;               // The parent that it was last compared with.
  // The functions of all changed files. One that continues no plan has no `origin` yet.
  std::deque<Plan> functions_;
  std::vector<Leftovers> parents_;
  std::set<std::uint64_t> continued_;   // The origins of the old plans that have been found again.
  std::set<std::size_t> were_planned_;  // Places in `functions_`.
};

}  // namespace flr::comments
