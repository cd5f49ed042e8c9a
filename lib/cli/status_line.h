// A line on the terminal that says how far the work has come.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace flr::cli {

// One line on standard error that each show() replaces. Nothing without a terminal.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  ~StatusLine();

  void show(std::string_view text);
  // True ten times a second at most, for a caller that could show far more often.
  bool is_due();

 private:
  bool is_drawn_ = false;
  std::chrono::steady_clock::time_point due_;
};

// "Dropping content: 40%", or only the stage if `total` is 0.
std::string stage_line(std::string_view stage, std::uint64_t done, std::uint64_t total);

}  // namespace flr::cli
