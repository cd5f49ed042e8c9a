#include "flr-server/store/sight_memory.h"

namespace flr::server {

std::optional<std::uint64_t> SightMemory::stand_in(std::uint64_t revision) {
  const std::lock_guard lock(mutex_);
  if (revision >= stand_ins_.size() || stand_ins_[revision] == kUnknown) {
    return std::nullopt;
  }
  return stand_ins_[revision];
}

void SightMemory::set_stand_in(std::span<const std::uint64_t> revisions, std::uint64_t stand_in) {
  const std::lock_guard lock(mutex_);
  for (const std::uint64_t revision : revisions) {
    stand_ins_.resize(std::max<std::size_t>(stand_ins_.size(), revision + 1), kUnknown);
    stand_ins_[revision] = stand_in;
  }
}

std::shared_ptr<SightMemory> SightMemories::of(const std::string& sight_key) {
  const auto now = std::chrono::steady_clock::now();
  const std::lock_guard lock(mutex_);
  const auto [found, is_new] = by_key_.try_emplace(sight_key);
  found->second.used = now;
  if (is_new) {
    std::erase_if(by_key_,
                  [&](const auto& kept) { return now - kept.second.used > std::chrono::hours(1); });
  }
  return found->second.memory;
}

void SightMemories::clear() {
  const std::lock_guard lock(mutex_);
  by_key_.clear();
}

}  // namespace flr::server
