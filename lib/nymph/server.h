// A NymphRPC server: a pool of threads that move bytes, and run the calls that the dispatcher
// gives.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "lib/nymph/dispatcher.h"
#include "lib/nymph/registry.h"
#include "lib/nymph/socket.h"
#include "lib/nymph/tls.h"

namespace nymph {

// Who may connect over TCP without TLS. A Unix socket is always plain.
enum class Plain { kAnyone, kLoopback, kNobody };

struct ServerOptions {
  Limits limits;
  // In force until a handler calls Peer::trust().
  Limits untrusted_limits;
  // How long a client may stall in the middle of a frame, in either direction.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // Past either, the untrusted connection that has been silent longest makes room. If all are
  // trusted, one that has been idle for `timeout` does; or else the newcomer's calls get kBusy.
  std::size_t connections = 2048;
  std::size_t untrusted_connections = connections;
  DispatcherOptions dispatcher;
  std::optional<Tls> tls;  // From Tls::for_server(). It shares the port with plain connections.
  Plain plain = Plain::kLoopback;
};

class Server {
 public:
  // Serves on the listening sockets from now on, in threads of its own.
  Server(Registry methods, std::vector<Socket> listeners, const ServerOptions& options = {});
  // Lets running calls finish, sends what it can of their replies, and closes every connection.
  ~Server();

  // For connections that are accepted from now on. Threads: any.
  void replace_tls(Tls tls);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace nymph
