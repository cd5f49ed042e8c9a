// A link over NymphRPC. Threads: any. Calls that overlap get connections of their own, which keeps
// the network and the server busy while each caller waits; idle connections are reused.
#pragma once

#include <atomic>
#include <chrono>

#include "lib/base/pool.h"
#include "lib/nymph/client.h"
#include "lib/remote/session.h"

namespace flr::remote {

class Remote : public Link {
 public:
  // Connects at the first call.
  explicit Remote(const nymph::Address& address, const nymph::ClientOptions& options = {});

  nymph::Value call(std::string_view method, nymph::Value request) override;

  // For a link that lives long: a router may forget a connection that is idle. Set it before any
  // call.
  void limit_idle_time(std::chrono::seconds time) { max_idle_time_ = time; }

  // For a program with one thread, which therefore has one connection. Set handlers before the
  // first call. They run inside call() and poll_for(), which throws kUnavailable.
  void on_callback(const std::string& name, nymph::Client::Callback handler) {
    callbacks_[name] = std::move(handler);
  }
  void poll_for(std::chrono::milliseconds duration);

 private:
  struct Connection {
    nymph::Client client;
    bool trusted = false;  // The server has seen a valid token on it.
    std::chrono::steady_clock::time_point last_use = std::chrono::steady_clock::now();
  };

  static nymph::Value call_on(Connection& connection, std::string_view method,
                              nymph::Value request);

  // Turns what NymphRPC throws into an Error.
  nymph::Value with_connection(const std::function<nymph::Value(Connection&)>& work);

  const nymph::Address address_;
  std::map<std::string, nymph::Client::Callback> callbacks_;
  std::optional<std::chrono::seconds> max_idle_time_;
  // When a call last timed out. Connections that have been idle since may be dead in the same way.
  std::atomic<std::chrono::steady_clock::time_point> last_timeout_{};
  Pool<Connection> connections_;
};

}  // namespace flr::remote
