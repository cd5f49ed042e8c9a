// A NymphRPC server: a pool of threads that read calls, run them and write the replies.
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

// Who may connect over TCP without TLS. A Unix socket never needs TLS.
enum class Plain { kAnyone, kLoopback, kNobody };

struct ServerOptions {
  Limits limits;
  // These apply to a connection until a handler calls Peer::trust().
  Limits untrusted_limits;
  // How long a client may stall in the middle of a frame, in either direction.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // When either limit is reached, the server closes the untrusted connection that has been silent
  // longest. If all are trusted, it closes one that has been idle for `timeout`. If there is none,
  // the new connection's calls get kBusy.
  std::size_t connections = 2048;
  std::size_t untrusted_connections = connections;
  DispatcherOptions dispatcher;
  // Set this to Tls::for_server() to offer TLS, on the same port as plain connections.
  std::optional<Tls> tls;
  Plain plain = Plain::kLoopback;
};

class Server {
 public:
  // Starts serving on the listening sockets, in threads of its own.
  Server(Registry methods, std::vector<Socket> listeners, const ServerOptions& options = {});
  // Lets running calls finish, sends what it can of their replies, and closes every connection.
  ~Server();

  // Changes the certificate for the connections that are accepted from now on. Threads: any.
  void replace_tls(Tls tls);
  // How many calls wait for a worker, and how many are running. Threads: any.
  Dispatcher::Load load();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace nymph
