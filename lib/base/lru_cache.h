// A cache of immutable values that stays under a total cost by forgetting the least recently used.
// Threads: any.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace flr {

template <typename Key, typename Value>
class LruCache {
 public:
  explicit LruCache(std::size_t budget) : budget_(budget) {}

  std::shared_ptr<const Value> find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = places_.find(key);
    if (found == places_.end()) {
      return nullptr;
    }
    items_.splice(items_.begin(), items_, found->second);
    return found->second->value;
  }

  void insert(const Key& key, std::shared_ptr<const Value> value, std::size_t cost) {
    const std::lock_guard lock(mutex_);
    if (places_.contains(key)) {
      return;
    }
    items_.push_front({key, std::move(value), cost});
    places_.emplace(key, items_.begin());
    used_ += cost;
    // The newest stays even if it alone is over budget, because it is about to be used.
    while (used_ > budget_ && items_.size() > 1) {
      used_ -= items_.back().cost;
      places_.erase(items_.back().key);
      items_.pop_back();
    }
  }

 private:
  struct Item {
    Key key;
    std::shared_ptr<const Value> value;
    std::size_t cost;
  };

  const std::size_t budget_;
  std::mutex mutex_;
  std::list<Item> items_;  // Most recently used first.
  std::unordered_map<Key, typename std::list<Item>::iterator> places_;
  std::size_t used_ = 0;
};

}  // namespace flr
