#include "flr-server/store/visible.h"

#include <algorithm>

#include "flr-server/store/review_ends.h"
#include "flr-server/store/sight_memory.h"
#include "lib/content/patch.h"

namespace flr::server {
namespace {

bool is_visible_path(Store& store, const std::string& path) {
  return path.empty() || store.lens->sight().sees(path);
}

// The old side of a file that was moved out of a hidden folder is the hidden file.
bool quotes_hidden_file(Store& store, const api::Discussion& discussion) {
  const Sight& sight = store.lens->sight();
  const LensScope whole(store, nullptr);
  const auto source = store.renames.moved_from(discussion.revision, discussion.path);
  return discussion.on_old_side && discussion.review == 0 && source && !sight.sees(*source);
}

std::vector<Change> changes_on_shelf(Store& store, std::uint64_t number) {
  std::vector<Change> changes;
  for (bool more = true; more;) {
    auto page = store.shelves.page_of_changes({number, changes.empty() ? "" : changes.back().path});
    std::ranges::move(page.changes, std::back_inserter(changes));
    more = page.more;
  }
  return changes;
}

}  // namespace

bool is_visible_change(Store& store, std::uint64_t revision, std::string_view path) {
  if (store.lens == nullptr || !store.lens->sight().is_mixed(path)) {
    return true;
  }
  const auto entry_in = [&](std::uint64_t number) {
    return store.objects.lookup(store.history.tree(number), path);
  };
  const std::optional<Entry> own = entry_in(revision);
  const std::vector<std::uint64_t> parents = store.history.parents(revision);
  return parents.empty() ? own.has_value()
                         : std::ranges::none_of(parents, [&](std::uint64_t parent) {
                             return entry_in(parent) == own;
                           });
}

bool is_visible_review(Store& store, std::uint64_t number) {
  return store.lens == nullptr || !hides_whole_change(store, review_with_ends(store, number));
}

std::vector<std::uint64_t> visible_reviews(Store& store, std::vector<std::uint64_t> numbers) {
  std::erase_if(numbers, [&](std::uint64_t number) { return !is_visible_review(store, number); });
  return numbers;
}

bool is_visible_discussion(Store& store, std::uint64_t number) {
  if (store.lens == nullptr) {
    return true;
  }
  const api::Discussion discussion = store.discussions.get(number);
  return is_visible_path(store, discussion.path) && !quotes_hidden_file(store, discussion) &&
         (discussion.review == 0 || is_visible_review(store, discussion.review));
}

api::Discussion visible_discussion(Store& store, std::uint64_t number) {
  if (!is_visible_discussion(store, number)) {
    throw no_such_discussion(number);
  }
  return store.discussions.get(number);
}

bool is_visible(Store& store, const api::InboxItem& item) {
  return store.lens == nullptr ||
         (is_visible_path(store, item.path) &&
          (item.review == 0 || is_visible_review(store, item.review)) &&
          (item.discussion == 0 || is_visible_discussion(store, item.discussion)));
}

bool is_visible(Store& store, const api::Event& event) {
  if (store.lens == nullptr) {
    return true;
  }
  if (event.review != 0) {
    return is_visible_review(store, event.review);
  }
  // An import may bring visible revisions below a hidden one.
  return is_visible_path(store, event.path) &&
         (event.kind == api::EventKind::kImport || store.history.is_visible(event.revision));
}

std::vector<api::ShelfInfo> visible_shelves(Store& store) {
  std::vector<api::ShelfInfo> shelves = store.shelves.list();
  if (store.lens != nullptr) {
    for (api::ShelfInfo& shelf : shelves) {
      shelf.files = fold_renames(changes_on_shelf(store, shelf.number)).size();
    }
  }
  return shelves;
}

bool is_visible_object(Store& store, const Id& id) {
  // Less than a client waits for an answer.
  constexpr std::chrono::seconds kMaxSearchTime{20};
  if (store.lens == nullptr) {
    return true;
  }
  const std::optional<bool> found = store.lens->memory().objects.contains(
      store, id, std::chrono::steady_clock::now() + kMaxSearchTime);
  if (!found) {
    throw Error(Code::kBusy, "the server is still working out which content you may read", "",
                "try again; it goes on from where it stopped");
  }
  return *found;
}

void require_visible_object(Store& store, const Id& id) {
  if (!is_visible_object(store, id)) {
    throw absent_object(id);
  }
}

}  // namespace flr::server
