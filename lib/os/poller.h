// Lets the threads of a server wait together for many sockets. Clients do not need it.
//
// Each event wakes exactly one thread. Events are edge-triggered: a socket reports input when new
// bytes arrive, and not again for bytes that were left unread.
// Like socket.h, this uses nothing else of FLR. Threads: any.
#pragma once

#include <chrono>
#include <cstdint>

#include "lib/os/socket.h"

namespace net {

class Poller {
 public:
  // Says what an event is about. The caller gives its sockets the tags from kFirstSocket on.
  using Tag = std::uint64_t;
  static constexpr Tag kStop = 0;
  static constexpr Tag kWake = 1;
  static constexpr Tag kTick = 2;
  static constexpr Tag kFirstSocket = 3;

  // A kTick event comes once in every `tick`. Throws NetworkError.
  explicit Poller(std::chrono::milliseconds tick);

  // Reports the socket's input until it is closed. Throws NetworkError if the system cannot watch
  // another socket.
  void watch(const Socket& socket, Tag tag) const;
  // Starts or stops also reporting that the socket is writable. If it is writable already, starting
  // brings an event at once.
  void watch_writable(const Socket& socket, Tag tag, bool is_wanted) const;

  // Wakes one thread with kWake.
  void wake_one() const;
  // From now on, every wait() returns kStop.
  void stop() const;

  // Blocks until the next event.
  [[nodiscard]] Tag wait() const;

 private:
  // These are not sockets, but each holds a handle that is closed like a socket's.
  const Socket events_;
  const Socket stop_;
  const Socket wake_;
  const Socket timer_;
};

}  // namespace net
