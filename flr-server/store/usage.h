// Adds up the room that each path's versions take in one collection. It keeps its sums, so only the
// first question has to read the whole history. Threads: any.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "flr-server/store/store.h"
#include "lib/api/collection_calls.h"

namespace flr::server {

class UsageCounter {
 public:
  // Counts for up to a second. Returns the reply of flr.measureUsage, without its `collection`.
  // Throws kNotFound if no revision has had the path. `store` must have no lens.
  api::MeasureUsage::Reply measure(Store& store, const std::string& path);
  // Call this after a purge.
  void clear();

 private:
  struct Sums {
    std::uint64_t bytes = 0;
    std::uint64_t versions = 0;
  };

  // The stored size of the object and its pieces, as far as they have not been counted before.
  std::uint64_t count_object(Store& store, const Id& id);
  void count_revision(Store& store, std::uint64_t revision);
  void add_lists(Store& store, api::MeasureUsage::Reply& reply) const;

  std::mutex mutex_;  // Guards all that follows.
  std::uint64_t counted_ = 0;
  std::vector<bool> is_counted_;  // By object number.
  std::map<std::string, Sums> by_file_;
};

}  // namespace flr::server
