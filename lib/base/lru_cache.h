// A cache of immutable values. When their total cost exceeds a budget, it forgets the least
// recently used.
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
  // `budget` is in the same unit as the costs that insert() is given, usually bytes.
  explicit LruCache(std::size_t budget) : budget_(budget) {}

  // Returns null if the key is not in the cache.
  std::shared_ptr<const Value> find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = places_.find(key);
    if (found == places_.end()) {
      return nullptr;
    }
    items_.splice(items_.begin(), items_, found->second);
    return found->second->value;
  }

  // Does nothing if the key is already there.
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
