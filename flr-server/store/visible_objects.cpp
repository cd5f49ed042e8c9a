#include "flr-server/store/visible_objects.h"

#include <algorithm>
#include <ranges>

#include "flr-server/store/store.h"

namespace flr::server {

void VisibleObjects::set(std::uint64_t number) {
  members_.resize(std::max<std::size_t>(members_.size(), number + 1));
  members_[number] = true;
}

void VisibleObjects::add_object(Store& store, const Id& id) {
  const std::optional<ObjectRow> row = store.objects.find_unpurged(id);
  if (!row) {
    gone_.insert(id);
    return;
  }
  if (!has(row->number) && id.kind() == ObjectKind::kList) {
    waiting_.push_back({Source::Kind::kList, row->number});
    unopened_lists_.insert(row->number);
  }
  set(row->number);
}

void VisibleObjects::add_tree(Store& store, const Id& id) {
  // A listing from which something was left out has no row, and is read each time.
  const std::optional<ObjectRow> row = id ? store.objects.find(id) : std::nullopt;
  if (row && has(row->number)) {
    return;
  }
  const std::shared_ptr<const Tree> tree = store.objects.tree(id);
  for (const TreeItem& item : tree->items) {
    if (item.entry.is_folder()) {
      add_tree(store, item.entry.id);
    } else {
      add_object(store, item.entry.id);
    }
  }
  if (row) {
    set(row->number);
  }
}

void VisibleObjects::open_list(Store& store, std::uint64_t number) {
  const auto row = unopened_lists_.contains(number) ? store.objects.at(number) : std::nullopt;
  if (row && row->state != ObjectState::kPurged) {
    for (const Piece& piece : parse_list(store.objects.read(*row))) {
      add_object(store, piece.id);
    }
  }
  unopened_lists_.erase(number);
}

void VisibleObjects::add_source(Store& store, const Source& source) {
  try {
    if (source.kind == Source::Kind::kList) {
      open_list(store, source.number);
    } else if (source.kind == Source::Kind::kShelf) {
      for (const auto& [before, after] : store.shelves.versions_on(source.number)) {
        for (const std::optional<Entry>& version : {before, after}) {
          if (version) {
            add_object(store, version->id);
          }
        }
      }
    } else if (store.history.is_visible(source.number)) {
      add_tree(store, store.history.tree(source.number));
    }
  } catch (const Error& error) {
    damaged_.push_back(source);
    if (error.code() != Code::kCorrupt && error.code() != Code::kNotFound) {
      throw;
    }
  }
}

void VisibleObjects::queue_new_sources(Store& store) {
  waiting_.insert(waiting_.begin(), damaged_.begin(), damaged_.end());
  damaged_.clear();
  while (const auto shelf = store.shelves.next_number(last_shelf_)) {
    waiting_.push_back({Source::Kind::kShelf, last_shelf_ = *shelf});
  }
  for (const std::uint64_t count = store.history.count(); last_revision_ < count;) {
    waiting_.push_back({Source::Kind::kRevision, ++last_revision_});
  }
}

// A call with a newer snapshot may have queued sources that this one lacks.
std::optional<VisibleObjects::Source> VisibleObjects::take_source(Store& store) {
  const auto is_in_snapshot = [&](const Source& source) {
    if (source.kind == Source::Kind::kShelf) {
      return source.number <= store.shelves.newest();
    }
    return source.number <=
           (source.kind == Source::Kind::kList ? store.objects.newest() : store.history.count());
  };
  const auto found = std::find_if(waiting_.rbegin(), waiting_.rend(), is_in_snapshot);
  if (found == waiting_.rend()) {
    return std::nullopt;
  }
  const Source source = *found;
  waiting_.erase(std::next(found).base());
  return source;
}

std::optional<bool> VisibleObjects::contains(Store& store, const Id& id, Deadline deadline) {
  if (id.kind() != ObjectKind::kChunk && id.kind() != ObjectKind::kList) {
    return false;
  }
  const std::optional<ObjectRow> row = store.objects.find(id);
  const std::lock_guard lock(mutex_);
  const auto is_found = [&] { return (row && has(row->number)) || gone_.contains(id); };
  if (!is_found()) {
    queue_new_sources(store);
  }
  while (!is_found()) {
    const std::optional<Source> source = take_source(store);
    if (!source) {
      return false;
    }
    add_source(store, *source);
    if (!is_found() && std::chrono::steady_clock::now() > deadline) {
      return std::nullopt;
    }
  }
  // Whoever asks for a list will ask for its pieces next.
  if (row && id.kind() == ObjectKind::kList) {
    add_object(store, id);
    add_source(store, {Source::Kind::kList, row->number});
  }
  return true;
}

void VisibleObjects::add_upload(Store& store, const Id& id) {
  const std::lock_guard lock(mutex_);
  add_object(store, id);
}

}  // namespace flr::server
