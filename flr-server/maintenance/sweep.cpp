#include "flr-server/maintenance/sweep.h"

#include <thread>

#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

// Limits how long one snapshot or transaction of the sweep lasts.
class TimeSlice {
 public:
  [[nodiscard]] bool is_over() const { return std::chrono::steady_clock::now() > end_; }

 private:
  const std::chrono::steady_clock::time_point end_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
};

// A mutex is not fair, so pause to let commits that wait for the writer have it.
void yield_to_commits() {
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void for_each_new_file(Store& store, const Id& from, const Id& to,
                       const std::function<void(const Change&)>& take) {
  const auto visit = [&](const Change& change) {
    if (change.after) {
      take(change);
    }
    return true;
  };
  diff_trees(store.objects, from, to, PathSet(), "", visit, Submodules::kShow);
}

}  // namespace

void Sweep::visit_revision(Store& store, std::uint64_t revision) {
  const Id parent_tree = store.history.tree(store.history.summary(revision).first_parent());
  for_each_new_file(store, parent_tree, store.history.tree(revision),
                    [&](const Change& change) { uses_.version(store, revision, change); });
}

bool Sweep::visit_next_shelf(Store& store) {
  const auto next = store.shelves.next_number(shelf_);
  if (!next) {
    return false;
  }
  shelf_ = *next;
  for (const auto& [before, after] : store.shelves.versions_on(shelf_)) {
    for (const std::optional<Entry>& entry : {before, after}) {
      if (entry) {
        uses_.shelved(store, *entry);
      }
    }
  }
  return true;
}

void Sweep::visit_heads(Store& store) {
  std::vector<std::uint64_t> heads;
  for (const std::uint64_t head : store.refs.revisions()) {
    heads.push_back(head);
  }
  for (const std::uint64_t number :
       uses_.has_review_bases ? store.reviews.unfinished("", "") : std::vector<std::uint64_t>()) {
    const api::Review review = store.reviews.get(number);
    std::ranges::copy(store.history.merge_bases({store.refs.head(review.target)},
                                                {store.refs.head(review.source)}),
                      std::back_inserter(heads));
  }
  // Consecutive heads have most files in common, so read each as its difference from the previous
  // one.
  for (const std::uint64_t head : heads) {
    if (heads_.insert(head).second) {
      const Id tree = store.history.tree(head);
      for_each_new_file(store, std::exchange(last_head_tree_, tree), tree,
                        [&](const Change& change) { uses_.in_head(store, *change.after); });
    }
  }
}

bool Sweep::catch_up(Store& store) {
  const TimeSlice slice;
  for (const std::uint64_t last = store.history.count(); uses_.version && revision_ < last;) {
    visit_revision(store, ++revision_);
    if (slice.is_over()) {
      return false;
    }
  }
  for (const std::uint64_t last = store.objects.newest(); uses_.object && object_ < last;) {
    if (const std::optional<ObjectRow> row = store.objects.at(++object_)) {
      uses_.object(store, *row);
    }
    if (slice.is_over()) {
      return false;
    }
  }
  while (uses_.shelved && visit_next_shelf(store)) {
    if (slice.is_over()) {
      return false;
    }
  }
  if (uses_.in_head) {
    visit_heads(store);
  }
  return true;
}

void Sweep::survey() {
  for (bool is_done = false; !is_done;) {
    std::uint64_t total = 0;
    collection_.read([&](Store& store) {
      is_done = catch_up(store);
      total = store.history.count() + (uses_.object ? store.objects.newest() : 0);
    });
    progress_("Finding what is in use", revision_ + object_, total);
  }
}

void Sweep::drop_each(const std::function<bool(std::uint64_t)>& should_drop,
                      const std::function<void(Store&, std::uint64_t)>& drop, Pages pages) {
  const std::uint64_t total = object_;
  for (std::uint64_t number = total; number > 0; yield_to_commits()) {
    collection_.write([&](Store& store) {
      while (!catch_up(store)) {
      }
      // A drop changes a page of each table and index that it touches.
      constexpr std::uint64_t kPagesForOneDrop = 4;
      const std::uint64_t most_pages = pages_for_one_transaction(store.database);
      std::uint64_t changed_pages = 0;
      for (const TimeSlice slice; number > 0 && changed_pages < most_pages && !slice.is_over();
           --number) {
        if (!should_drop(number)) {
          continue;
        }
        changed_pages += kPagesForOneDrop;
        if (pages == Pages::kWipe) {
          changed_pages += store.blobs.size(number) / store.database.page_size();
          store.database.while_wiping([&] { drop(store, number); });
        } else {
          drop(store, number);
        }
      }
    });
    progress_("Dropping content", total - number, total);
  }
}

bool Sweep::shrink() {
  const auto free_pages = [](Store& store) { return store.database.free_page_count(); };
  const std::uint64_t total = collection_.read(free_pages);
  for (std::uint64_t left = total; left > 0; yield_to_commits()) {
    left = collection_.write([&](Store& store) {
      constexpr std::uint64_t kMaxPagesPerStep = 1024;
      const auto pages = std::min(pages_for_one_transaction(store.database), kMaxPagesPerStep);
      store.database.release_free_pages(pages);
      return free_pages(store);
    });
    progress_("Shrinking the file", total - std::min(left, total), total);
  }
  return collection_.truncate_log();
}

}  // namespace flr::server
