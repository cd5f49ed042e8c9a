// A pipe whose lines go into the server's log as `output` events. Other programs write to it, so
// that a log in JSON has no lines of another form.
#pragma once

#include <thread>

namespace flr::server {

class OutputRelay {
 public:
  OutputRelay();
  OutputRelay(const OutputRelay&) = delete;
  // All that have been given the descriptor must have ended.
  ~OutputRelay();

  // The end to write to.
  [[nodiscard]] int descriptor() const { return writing_end_; }

 private:
  int writing_end_;
  std::jthread thread_;
};

}  // namespace flr::server
