// Waiting for the server, with a line on the terminal that says for what.
#pragma once

#include <string>

#include <chrono>
#include "lib/remote/session.h"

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

// Repeats the call until the server's index of comments has got far enough.
template <typename Call>
typename Call::Reply when_indexed(const remote::Session& session, const Call& request) {
  for (StatusLine status;;) {
    try {
      return session.call(request);
    } catch (const Error& error) {
      if (error.code() != Code::kIndexing) {
        throw;
      }
      status.show(error.what());
    }
  }
}

// Follows the pages of a call that has `offset`, and whose reply has `items` and `total`.
template <typename Call>
typename Call::Reply all_pages(const remote::Session& session, Call request) {
  auto whole = when_indexed(session, request);
  while (request.offset < whole.items.size() && whole.items.size() < whole.total) {
    request.offset = whole.items.size();
    auto page = when_indexed(session, request);
    whole.items.insert(whole.items.end(), page.items.begin(), page.items.end());
  }
  return whole;
}

}  // namespace flr::cli
