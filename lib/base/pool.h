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
  // An object on loan. When the Loan is destroyed, the object goes back into the pool, so the pool
  // must outlive it.
  using Loan = std::unique_ptr<T, std::function<void(T*)>>;

  // `make` creates an object when none is idle. `still_good` is asked before an idle object is
  // handed out again, and an object that fails is destroyed.
  explicit Pool(std::function<std::unique_ptr<T>()> make,
                std::function<bool(T&)> still_good = nullptr)
      : make_(std::move(make)), still_good_(std::move(still_good)) {}

  Loan borrow() {
    std::unique_ptr<T> object = take_idle();
    while (object && still_good_ && !still_good_(*object)) {
      object = take_idle();
    }
    return Loan((object ? std::move(object) : make_()).release(), [this](T* returned) {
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
    std::unique_ptr<T> object = std::move(idle_.back());
    idle_.pop_back();
    return object;
  }

  const std::function<std::unique_ptr<T>()> make_;
  const std::function<bool(T&)> still_good_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace flr
