// How long-running work talks to whoever started it, without knowing what kind of front end that
// is.
//
// Threads: the methods of an Observer may be called from any thread, and from several at once.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "lib/base/reason.h"

namespace flr {

// Something that the user should know, although the work goes on.
struct Notice {
  std::string text;  // Safe to print. Like an Error's, it names no command and no button.
  Details details;   // With a reason, the front end adds what to do about it.
};

// How far one stage of the work has come.
struct ProgressReport {
  enum class Unit {
    kNone,  // There is only the label.
    kBytes,
    kItems,
    kShare,  // Only the ratio of `done` to `total` means anything.
  };

  std::string_view label;
  Unit unit = Unit::kNone;
  std::uint64_t done = 0;
  std::uint64_t total = 0;  // 0 if it is not known.
  std::chrono::duration<double> elapsed{};
};

// Thrown when an Observer asks to stop. It is not an Error, so that no handler takes it for a
// failure and cleans up or tries again: work that is cancelled ends just as if it had been killed.
class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

// This base class ignores all that it is told, and answers no to every question.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void notice(const Notice& /*notice*/) {}
  // Each report replaces the one before it, until end_progress().
  virtual void progress(const ProgressReport& /*report*/) {}
  virtual void end_progress() {}
  // A question that is answered with yes or no. Its reason says which.
  virtual bool confirm(const Notice& /*question*/) { return false; }
  // Asked between the steps of the work, many times a second.
  virtual bool is_cancelled() { return false; }
  // What messages should call a path, which is given from the root of the collection.
  virtual std::string path_for_user(std::string_view path) {
    return path.empty() ? "." : std::string(path);
  }

  void warn(std::string text, Details details = {}) {
    notice({std::move(text), std::move(details)});
  }

  void throw_if_cancelled() {
    if (is_cancelled()) {
      throw Cancelled();
    }
  }
};

}  // namespace flr
