#include "flr-server/output_relay.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "flr-server/log.h"
#include "lib/base/text.h"
#include "lib/os/posix/native.h"

namespace flr::server {

OutputRelay::OutputRelay() {
  std::array<int, 2> ends{};
  std::FILE* lines = pipe2(ends.data(), O_CLOEXEC) == 0 ? fdopen(ends[0], "r") : nullptr;
  if (lines == nullptr) {
    throw os_error("create", "a pipe");
  }
  writing_end_ = ends[1];
  thread_ = std::jthread([lines] {
    // A longer line would be cut in the log, so it becomes several.
    std::array<char, 400> line{};
    while (std::fgets(line.data(), line.size(), lines) != nullptr) {
      log_event(LogEvent::kOutput, {{"text", trim(line.data())}});
    }
    std::fclose(lines);
  });
}

OutputRelay::~OutputRelay() {
  close(writing_end_);
}

}  // namespace flr::server
