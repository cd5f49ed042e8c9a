#include "flr-client/os/process.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <algorithm>
#include <array>
#include <cstring>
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

PipedProgram::PipedProgram(const std::vector<std::string>& words, std::string_view input) {
  // From a file, so that neither side ever waits for the other to read.
  const File their_input = File::temporary();
  their_input.write_at(0, input);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw os_error("run", words[0]);
  }
  output_ = File(ends[0], "the output of " + words[0]);
  const File their_end(ends[1], "");
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });

  // We ignore SIGPIPE, which is what should end the program quietly if we stop reading.
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, their_end.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, their_input.descriptor(), STDIN_FILENO);
  const auto usual = std::signal(SIGPIPE, SIG_DFL);
  const int failure =
      posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  std::signal(SIGPIPE, usual);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error(Code::kNotFound, "cannot run " + words[0], std::strerror(failure), "install it");
  }
}

bool PipedProgram::wait() {
  output_ = File();
  int status = 0;
  return id_ != 0 && waitpid(std::exchange(id_, 0), &status, 0) > 0 && status == 0;
}

std::string host_name() {
  utsname machine{};
  uname(&machine);
  return machine.nodename;
}

std::string boot_id() {
  return read_small_file("/proc/sys/kernel/random/boot_id").value_or("");
}

}  // namespace flr::client
