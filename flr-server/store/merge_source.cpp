#include "flr-server/store/merge_source.h"

#include <algorithm>

#include "lib/content/tree_diff.h"

namespace flr::server {

MergeSource::MergeSource(Store& store, std::uint64_t head, std::uint64_t merged)
    : store_(store),
      head_tree_(store.history.tree(head)),
      merged_tree_(store.history.tree(merged)) {
  if (merged != 0) {
    for (const std::uint64_t base : store.history.merge_bases({head}, {merged})) {
      base_trees_.push_back(store.history.tree(base));
    }
  }
}

bool MergeSource::carries(const Change& change) const {
  const auto had_before = [&](const Id& tree) {
    return store_.objects.lookup_file(tree, change.path) == change.before;
  };
  return std::ranges::any_of(base_trees_, had_before) &&
         store_.objects.lookup_file(merged_tree_, change.path) == change.after;
}

std::vector<std::string> MergeSource::dropped(const std::vector<Change>& changes) const {
  std::vector<std::string> paths;
  if (base_trees_.empty()) {
    return paths;
  }
  diff_trees(store_.objects, base_trees_[0], merged_tree_, PathSet(), "",
             [&](const Change& theirs) {
               const auto has_theirs = [&](const Id& tree) {
                 return store_.objects.lookup_file(tree, theirs.path) == theirs.after;
               };
               if (!std::ranges::binary_search(changes, theirs.path, {}, &Change::path) &&
                   !has_theirs(head_tree_) && std::ranges::none_of(base_trees_, has_theirs)) {
                 paths.push_back(theirs.path);
               }
               return true;
             });
  return paths;
}

}  // namespace flr::server
