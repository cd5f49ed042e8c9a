#include "lib/comments/review.h"

#include <utility>

namespace flr::comments {

void Review::add(const FileVersion& before, const FileVersion& after) {
  outcome_.files.try_emplace(before.path);
  outcome_.files.try_emplace(after.path);
  staleness_.add(before, after);
  notes_.add(before, after);
  plans_.add(before, after);
}

void Review::add_merged(const FileVersion& other, const FileVersion& after, bool both_changed_it) {
  staleness_.add_merged(other, after, both_changed_it);
  notes_.add_merged(other, after);
  plans_.add_merged(other, after);
}

Outcome Review::finish(Surroundings& surroundings) {
  outcome_.events = notes_.finish(outcome_.files);
  outcome_.written = plans_.finish(outcome_.files);
  for (Flag& flag : staleness_.finish(surroundings, outcome_.files)) {
    outcome_.files[flag.path].flags.push_back(std::move(flag));
  }
  return std::move(outcome_);
}

}  // namespace flr::comments
