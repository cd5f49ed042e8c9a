// The standard streams, and the terminal that they may lead to. Threads: one at a time.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace flr {

enum class StandardStream { kInput, kOutput, kError };

bool is_terminal(StandardStream stream);

// The columns of the terminal on standard error: 0 if it does not say, and nullopt without one.
std::optional<std::size_t> terminal_width();

// Reads a line from the terminal without showing what is typed.
std::string read_hidden_line(const char* prompt);

// Buffered standard output, which can be sent through a pager.
class StandardOutput {
 public:
  // These two return false if the reader has gone, and throw on any other failure.
  [[nodiscard]] bool write(std::string_view bytes);
  [[nodiscard]] static bool flush();

  // Sends further output to `command`, a shell command, or else to the system's usual pager.
  void start_pager(const std::optional<std::string>& command);
  // Waits for the user to leave the pager, if there is one.
  void close_pager();

 private:
  std::FILE* pager_ = nullptr;
};

}  // namespace flr
