#include "flr-server/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "lib/base/error.h"
#include "lib/os/posix/native.h"

namespace flr::server {
namespace {

// Runs between fork and exec, so it may not allocate.
[[noreturn]] void exec_in_child(const ChildProcess::Launch& launch, char* const* words,
                                pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Its own group keeps Ctrl-C from reaching it before the parent has decided to stop.
  setsid();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (launch.errors >= 0) {
    dup2(launch.errors, STDERR_FILENO);
  }
  if (getppid() == parent && dup2(launch.socket, launch.socket_as) >= 0 &&
      fcntl(launch.socket_as, F_SETFD, 0) == 0 && chdir(launch.folder.c_str()) == 0) {
    execv(words[0], words);
  }
  _exit(EXIT_FAILURE);
}

}  // namespace

ChildProcess::ChildProcess(const Launch& launch) {
  std::vector<char*> words;
  words.reserve(launch.command.size() + 1);
  for (const std::string& word : launch.command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);

  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) {
    throw os_error("start", launch.command[0]);
  }
  if (id_ == 0) {
    exec_in_child(launch, words.data(), parent);
  }
}

ChildProcess::~ChildProcess() {
  if (has_ended()) {
    return;
  }
  kill(id_, SIGTERM);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  while (!has_ended()) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(id_, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void ChildProcess::send(int signal) {
  if (!has_ended()) {
    kill(id_, signal);
  }
}

bool ChildProcess::has_ended() {
  if (id_ != 0 && waitpid(id_, nullptr, WNOHANG) != 0) {
    id_ = 0;
  }
  return id_ == 0;
}

}  // namespace flr::server
