// Linux's epoll, for many threads that wait together. Each event wakes exactly one of them, and
// comes only when something changes. Internal. Threads: any.
#pragma once

#include <chrono>
#include <cstdint>

#include "lib/nymph/socket.h"

namespace nymph {

class Poller {
 public:
  // What an event is about. Sockets have the tags from kFirstSocket on.
  using Tag = std::uint64_t;
  static constexpr Tag kStop = 0;
  static constexpr Tag kHelp = 1;
  static constexpr Tag kTick = 2;
  static constexpr Tag kFirstSocket = 3;

  // Throws NetworkError.
  explicit Poller(std::chrono::milliseconds tick);

  // For input, until the socket is closed. False if the system has no room for it.
  [[nodiscard]] bool watch(const Socket& socket, Tag tag) const;
  // Also for room to write. If there is some already, that is an event too.
  void watch_for_room(const Socket& socket, Tag tag, bool is_wanted) const;

  // Wakes one thread with kHelp.
  void call_for_help() const;
  // From now on every wait returns kStop.
  void stop() const;

  [[nodiscard]] Tag wait() const;

 private:
  // None of these is a socket, but each is closed like one.
  const Socket events_;
  const Socket stop_;
  const Socket help_;
  const Socket timer_;
};

}  // namespace nymph
