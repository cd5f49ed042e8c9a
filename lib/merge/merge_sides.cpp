#include "lib/merge/merge_sides.h"

namespace flr {

void SideRenames::add(const Change& change) {
  if (!change.from.empty() && all.emplace(change.from, change.path).second && change.is_guess) {
    doubtful.insert(change.from);
  }
}

MergeSides MergeSides::of(const std::vector<Change>& mine, const std::vector<Change>& theirs) {
  MergeSides sides;
  for (const Change& change : mine) {
    sides.paths[change.path] = {change.before, change.after, change.before};
    sides.my_renames.add(change);
  }
  for (const Change& change : theirs) {
    Sides& file = sides.paths.try_emplace(change.path, Sides{.mine = change.before}).first->second;
    file.base = change.before;
    file.theirs = change.after;
    sides.their_renames.add(change);
  }
  return sides;
}

}  // namespace flr
