#include "flr-server/store/backout_search.h"

#include <algorithm>
#include <set>

#include "lib/base/text.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

class BackoutFinder {
 public:
  BackoutFinder(Store& store, std::uint64_t mine, std::uint64_t theirs)
      : store_(store),
        mine_(store.history.ancestry(mine)),
        theirs_(store.history.ancestry(theirs)),
        my_line_(store.history.first_parents(mine)),
        their_line_(store.history.first_parents(theirs)) {}

  std::vector<api::Backout> run() {
    const std::uint64_t merge = last_merge_of_theirs();
    if (merge == 0) {
      return {};
    }
    // Whoever made that merge was told of the backouts before it.
    const Ancestry before_merge = store_.history.ancestry(merge);
    std::map<std::uint64_t, std::uint64_t> undone_by_backout;
    for (const auto [backout, undone] : store_.backouts.newer_than(fork())) {
      if (is_only_mine(backout) && !before_merge.contains(backout) && is_their_work(undone)) {
        undone_by_backout.emplace(backout, undone);
      }
    }
    // Imported history has no such records, nor has a backout that was made by hand.
    if (const std::uint64_t backout = find_revert_of(merge); is_only_mine(backout)) {
      undone_by_backout.emplace(backout, merge);
    }

    std::vector<api::Backout> found;
    for (const auto& [backout, undone] : undone_by_backout) {
      if (store_.history.is_visible(backout) && !is_itself_backed_out(backout)) {
        found.push_back({store_.history.summary(backout), undone});
      }
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_only_mine(std::uint64_t revision) const {
    return mine_.contains(revision) && !theirs_.contains(revision);
  }

  [[nodiscard]] bool is_on_their_branch(std::uint64_t revision) const {
    return their_line_.contains(revision) && !my_line_.contains(revision);
  }

  // The newest revision on both lines of first parents, or 0.
  [[nodiscard]] std::uint64_t fork() const {
    std::uint64_t revision = std::min(my_line_.newest(), their_line_.newest());
    while (revision > 0 && !(my_line_.contains(revision) && their_line_.contains(revision))) {
      --revision;
    }
    return revision;
  }

  // The newest revision of mine that merged their branch, or 0.
  std::uint64_t last_merge_of_theirs() {
    for (const auto [merge, parent] : store_.history.merges_between(fork() + 1, mine_.newest())) {
      if (mine_.contains(merge) && !their_line_.contains(merge) && is_on_their_branch(parent)) {
        return merge;
      }
    }
    return 0;
  }

  // A revision of their branch, or a merge of one.
  bool is_their_work(std::uint64_t revision) {
    const std::vector<std::uint64_t> parents = store_.history.parents(revision);
    return is_on_their_branch(revision) || (parents.size() > 1 && is_on_their_branch(parents[1]));
  }

  bool is_itself_backed_out(std::uint64_t backout) {
    for (const std::uint64_t later : store_.backouts.of(backout)) {
      if (mine_.contains(later) && !is_itself_backed_out(later)) {
        return true;
      }
    }
    return find_revert_of(backout) != 0;
  }

  // The first later revision of mine that puts back every file that this one changed, or 0.
  std::uint64_t find_revert_of(std::uint64_t revision) {
    constexpr std::size_t kMaxCompared = 100;
    std::vector<Change> changes;
    diff_trees(store_.objects, tree_before(revision), store_.history.tree(revision), PathSet(), "",
               [&](Change change) {
                 changes.push_back(std::move(change));
                 return changes.size() < kMaxCompared;
               });
    if (changes.empty()) {
      return 0;
    }
    for (const std::uint64_t later : store_.touched.after(changes[0].path, revision)) {
      const auto puts_back = [&](const Change& change) {
        return store_.objects.lookup_file(store_.history.tree(later), change.path) ==
                   change.before &&
               store_.objects.lookup_file(tree_before(later), change.path) != change.before;
      };
      if (mine_.contains(later) && std::ranges::all_of(changes, puts_back)) {
        return later;
      }
    }
    return 0;
  }

  Id tree_before(std::uint64_t revision) {
    return store_.history.tree(store_.history.summary(revision).first_parent());
  }

  Store& store_;
  const Ancestry mine_;
  const Ancestry theirs_;
  const Ancestry my_line_;
  const Ancestry their_line_;
};

std::optional<std::uint64_t> revision_named_in_draft(std::string_view message) {
  if (!message.starts_with(api::kBackoutDraft)) {
    return std::nullopt;
  }
  message.remove_prefix(api::kBackoutDraft.size());
  return parse_number(message.substr(0, message.find(':')));
}

}  // namespace

void record_backouts(Store& store, std::uint64_t revision, const api::Commit& request) {
  std::set<std::uint64_t> undone;
  for (const Id& id : request.backs_out) {
    undone.insert(store.history.number(id).value_or(0));
  }
  if (undone.empty()) {
    undone.insert(revision_named_in_draft(request.message).value_or(0));
  }
  for (const std::uint64_t number : undone) {
    if (number > 0 && number < revision) {
      store.backouts.add(revision, number);
    }
  }
}

std::vector<api::Backout> backouts_between(Store& store, std::uint64_t mine, std::uint64_t theirs) {
  return BackoutFinder(store, mine, theirs).run();
}

}  // namespace flr::server
