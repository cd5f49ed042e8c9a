#include "flr-client/os/process.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "lib/base/error.h"

namespace flr::client {

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

std::filesystem::path settings_folder() {
  if (const auto folder = environment("XDG_CONFIG_HOME")) {
    return std::filesystem::path(*folder) / "flr";
  }
  return std::filesystem::path(environment("HOME").value_or("/nonexistent")) / ".config/flr";
}

bool run_editor(const std::string& editor, const std::filesystem::path& file) {
  setenv("FLR_EDITED_FILE", file.c_str(), 1);
  return std::system((editor + " \"$FLR_EDITED_FILE\"").c_str()) == 0;
}

std::FILE* open_pager(const std::string& pager) {
  // Have less show colours, and quit if everything fits one screen.
  setenv("LESS", "FRX", 0);
  return popen(pager.c_str(), "w");
}

void close_pager(std::FILE* pager) {
  // Ctrl-C is the pager's now. If it ended us, the shell would fight the pager for the terminal.
  std::signal(SIGINT, SIG_IGN);
  pclose(pager);
}

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

}  // namespace flr::client
