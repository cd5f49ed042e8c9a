// A pool of objects that are costly to make and that one thread uses at a time, such as
// connections. Threads: any.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace flr {

template <typename T>
class Pool {
 public:
  // Goes back into the pool when it is destroyed. The pool must outlive it.
  using Loan = std::unique_ptr<T, std::function<void(T*)>>;

  // `still_good` is asked before an idle object is handed out again. If not, a new one is made.
  explicit Pool(std::function<std::unique_ptr<T>()> make,
                std::function<bool(T&)> still_good = nullptr)
      : make_(std::move(make)), still_good_(std::move(still_good)) {}

  Loan borrow() {
    std::unique_ptr<T> thing = take_idle();
    while (thing && still_good_ && !still_good_(*thing)) {
      thing = take_idle();
    }
    return Loan((thing ? std::move(thing) : make_()).release(), [this](T* returned) {
      const std::lock_guard lock(mutex_);
      idle_.emplace_back(returned);
    });
  }

 private:
  std::unique_ptr<T> take_idle() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      return nullptr;
    }
    std::unique_ptr<T> thing = std::move(idle_.back());
    idle_.pop_back();
    return thing;
  }

  const std::function<std::unique_ptr<T>()> make_;
  const std::function<bool(T&)> still_good_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace flr
