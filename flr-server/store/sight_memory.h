// What the server has worked out about one collection for one Sight, and keeps between calls. All
// of it can be worked out again. Threads: any.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "flr-server/store/visible_objects.h"

namespace flr::server {

class SightMemory {
 public:
  // See History::stand_in(). Returns nullopt if it has not been worked out.
  std::optional<std::uint64_t> stand_in(std::uint64_t revision);
  void set_stand_in(std::span<const std::uint64_t> revisions, std::uint64_t stand_in);

  VisibleObjects objects;

 private:
  static constexpr std::uint32_t kUnknown = UINT32_MAX;
  std::mutex mutex_;
  std::vector<std::uint32_t> stand_ins_;  // By revision number. Needs the mutex.
};

// The memories of one collection. One that nobody has asked for in an hour is dropped.
class SightMemories {
 public:
  std::shared_ptr<SightMemory> of(const std::string& sight_key);
  // Call this after a purge, which gives objects new numbers when they are sent again.
  void clear();

 private:
  struct Kept {
    std::shared_ptr<SightMemory> memory = std::make_shared<SightMemory>();
    std::chrono::steady_clock::time_point used;
  };

  std::mutex mutex_;
  std::map<std::string, Kept> by_key_;
};

}  // namespace flr::server
