#include "lib/cli/waiting.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "lib/base/text.h"

namespace flr::cli {

StatusLine::~StatusLine() {
  if (is_drawn_) {
    std::fputs("\r\x1b[K", stderr);
  }
}

void StatusLine::show(std::string_view text) {
  constexpr std::size_t kUsualWidth = 80;
  const char* terminal = std::getenv("TERM");
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 ||
      (terminal != nullptr && terminal == std::string_view("dumb"))) {
    return;
  }
  is_drawn_ = true;
  fmt::print(stderr, "\r{}\x1b[K",
             printable(text).substr(0, (size.ws_col > 0 ? size.ws_col : kUsualWidth) - 1));
}

bool StatusLine::is_due() {
  const auto now = std::chrono::steady_clock::now();
  if (now < due_) {
    return false;
  }
  due_ = now + std::chrono::milliseconds(100);
  return true;
}

}  // namespace flr::cli
