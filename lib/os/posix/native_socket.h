// The descriptor behind a Socket. Only for this folder, and for the two programs that run on Linux
// alone.
#pragma once

#include "lib/os/socket.h"

namespace net {

struct NativeSocket {
  // The Socket closes `descriptor`. Passing -1 gives a Socket that is not open.
  static Socket adopt(int descriptor) {
    Socket socket;
    socket.handle_ = descriptor;
    return socket;
  }
  static int descriptor(const Socket& socket) { return static_cast<int>(socket.handle_); }
};

inline int descriptor_of(const Socket& socket) {
  return NativeSocket::descriptor(socket);
}

}  // namespace net
