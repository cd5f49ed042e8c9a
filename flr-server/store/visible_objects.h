// The chunks and chunk lists that users with one Sight may name by their ids: the content of the
// visible files of all revisions and shelves, and what they have uploaded themselves. To them,
// every other object is absent. Threads: any.
//
// An id does not say which paths have it, so this searches the visible trees, from the newest
// revision back, until it meets the id. It remembers one bit for each object, and searches nothing
// twice. An id that is absent costs the same search as one that is hidden.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

#include "flr-server/store/tables/object_store.h"

namespace flr::server {

struct Store;

class VisibleObjects {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  // `store` must have the lens of this sight, and a read transaction. Returns nullopt if the search
  // has not ended by `deadline`; the next one goes on from there.
  std::optional<bool> contains(Store& store, const Id& id, Deadline deadline);
  // For an object that is stored, and whose content the user has just shown that they have.
  void add_upload(Store& store, const Id& id);

 private:
  // Something whose objects have yet to be added.
  struct Source {
    enum class Kind { kRevision, kShelf, kList } kind;
    std::uint64_t number;
  };

  [[nodiscard]] bool has(std::uint64_t number) const {
    return number < members_.size() && members_[number];
  }
  void set(std::uint64_t number);
  void add_object(Store& store, const Id& id);
  void add_tree(Store& store, const Id& id);
  void add_source(Store& store, const Source& source);
  void queue_new_sources(Store& store);
  // The next source that this snapshot has.
  std::optional<Source> take_source(Store& store);
  void open_list(Store& store, std::uint64_t number);

  std::mutex mutex_;           // Guards all that follows.
  std::vector<bool> members_;  // By object number. A tree is here once all that it names is.
  std::unordered_set<Id>
      gone_;  // Visible, but purged or lost. They get a new number if they return.
  std::vector<Source> waiting_;  // The last is searched first.
  std::unordered_set<std::uint64_t> unopened_lists_;
  std::vector<Source> damaged_;  // Tried again in each search, since they may have been repaired.
  std::uint64_t last_revision_ = 0;  // This and `last_shelf_` are the highest that were queued.
  std::uint64_t last_shelf_ = 0;
};

}  // namespace flr::server
