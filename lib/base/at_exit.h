// Runs a function when its scope ends, also by an exception. The function must not throw.
#pragma once

#include <functional>
#include <utility>

namespace flr {

class AtExit {
 public:
  explicit AtExit(std::function<void()> action) : action_(std::move(action)) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() { action_(); }

 private:
  const std::function<void()> action_;
};

}  // namespace flr
