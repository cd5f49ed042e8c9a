// The bytes of one connection. Nothing here blocks: an operation that cannot go on says what to
// wait for. Threads: one at a time.
#pragma once

#include <span>
#include <string_view>

#include "lib/nymph/socket.h"

namespace nymph {

class Stream {
 public:
  struct Progress {
    std::size_t bytes = 0;
    short wait_for = 0;  // POLLIN or POLLOUT when nothing could be moved.

    [[nodiscard]] bool ended() const { return bytes == 0 && wait_for == 0; }
  };

  explicit Stream(Socket socket) : socket_(std::move(socket)) {}

  // Both throw NetworkError when the connection is broken.
  Progress read(std::span<char> into);
  Progress write(std::string_view bytes);

  [[nodiscard]] const Socket& socket() const { return socket_; }

 private:
  Socket socket_;
};

}  // namespace nymph
