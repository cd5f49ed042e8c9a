#include "lib/os/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "lib/os/posix/native.h"

namespace flr {
namespace {

bool check_written(bool succeeded) {
  if (!succeeded && errno != EPIPE) {
    throw os_error("write", "standard output");
  }
  return succeeded;
}

}  // namespace

bool is_terminal(StandardStream stream) {
  // The enum is in the order of the descriptors.
  return isatty(static_cast<int>(stream)) != 0;
}

std::optional<std::size_t> terminal_width() {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) {
    return std::nullopt;
  }
  return size.ws_col;
}

std::string read_hidden_line(const char* prompt) {
  const char* answer = getpass(prompt);
  return answer != nullptr ? answer : "";
}

bool StandardOutput::write(std::string_view bytes) {
  std::FILE* stream = pager_ != nullptr ? pager_ : stdout;
  return bytes.empty() || check_written(std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1);
}

bool StandardOutput::flush() {
  return check_written(std::fflush(stdout) == 0);
}

void StandardOutput::start_pager(const std::optional<std::string>& command) {
  if (pager_ != nullptr) {
    return;
  }
  std::fflush(stdout);
  // Have less show colours, and quit if everything fits one screen.
  setenv("LESS", "FRX", 0);
  const char* usual = "command -v less >/dev/null && exec less || exec cat";
  pager_ = popen(command.value_or(usual).c_str(), "w");
}

void StandardOutput::close_pager() {
  if (pager_ != nullptr) {
    // Ctrl-C is the pager's now. If it ended us, the shell would fight the pager for the terminal.
    std::signal(SIGINT, SIG_IGN);
    pclose(std::exchange(pager_, nullptr));
  }
}

}  // namespace flr
