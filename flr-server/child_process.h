// A program that runs only as long as this one does, even if this one is killed.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace flr::server {

class ChildProcess {
 public:
  struct Launch {
    std::vector<std::string> command;  // The first word is the program's path.
    std::filesystem::path folder;
    int socket = -1;  // The child gets it as the descriptor `socket_as`.
    int socket_as = 0;
    int errors = -1;  // If set, it is the child's standard error.
  };

  // Only on the main thread: Linux ties the child's life to the thread that started it.
  explicit ChildProcess(const Launch& launch);
  ChildProcess(const ChildProcess&) = delete;
  // Sends SIGTERM, and SIGKILL after 3 seconds. Waits until the child has ended.
  ~ChildProcess();

  bool has_ended();
  // Does nothing if it has ended.
  void send(int signal);

 private:
  pid_t id_;
};

}  // namespace flr::server
