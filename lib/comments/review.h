// Works out what one change does to a collection's notes, planned functions and stale comments. The
// server reviews each revision this way, and a client reviews its uncommitted work.
#pragma once

#include <map>
#include <vector>

#include "lib/comments/note_review.h"
#include "lib/comments/plan_review.h"
#include "lib/comments/staleness.h"

namespace flr::comments {

struct Outcome {
  // The findings of every changed path, and of each other file that got a flag. New findings carry
  // the review's revision.
  std::map<std::string, Findings> files;
  std::vector<NoteEvent> events;
  std::vector<Plan> written;  // The planned functions that now have code.
};

// To use it, call expect() first, then add() for each changed file, and then finish().
class Review {
 public:
  explicit Review(std::uint64_t revision)
      : notes_(revision), plans_(revision), staleness_(revision) {}

  // Takes the flags that the changed files had before, under the paths that those files have now.
  void expect(const std::vector<Flag>& flags) { staleness_.expect(flags); }
  // Says that no plan can have moved between the changed files, since none of them had a plan or a
  // former plan. That saves following their functions.
  void expect_no_plans() { plans_.expect_no_plans(); }
  // Adds one changed file. `before` has the findings that were stored for it, if any, and its old
  // path if it was renamed.
  void add(const FileVersion& before, const FileVersion& after);
  // For a merge, call this after add() with the same file's version in each further parent.
  void add_merged(const FileVersion& other, const FileVersion& after, bool both_changed_it);
  // Whether the new version of any changed file uses this name, as Source::uses() means it.
  [[nodiscard]] bool is_in_changed_code(std::string_view name) const {
    return staleness_.is_in_changed_code(name);
  }

  Outcome finish(Surroundings& surroundings);

 private:
  NoteReview notes_;
  PlanReview plans_;
  Staleness staleness_;
  Outcome outcome_;
};

}  // namespace flr::comments
