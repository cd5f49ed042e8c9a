// This user's session with one server, and one collection on it. It connects at the first call.
// Threads: any.
#pragma once

#include <chrono>
#include <string>

#include "lib/base/observer.h"
#include "lib/remote/remote.h"
#include "lib/remote/session.h"
#include "lib/remote/url.h"

namespace flr::client {

// How long a server may stay silent: FLR_TIMEOUT seconds, or else 30. Throws kUsage.
std::chrono::seconds default_timeout();

class Server {
 public:
  // With the user's usual token. `observer` is asked about a new certificate, and must outlive
  // this.
  Server(const remote::Url& url, Observer& observer);
  // `timeout` is how long the server may stay silent.
  Server(const remote::Url& url, Observer& observer, std::string token,
         std::chrono::milliseconds timeout = default_timeout());

  template <typename Call>
  typename Call::Reply call(Call request) const {
    return session_.call(std::move(request));
  }
  remote::Remote& remote() { return remote_; }
  [[nodiscard]] const remote::Session& session() const { return session_; }

 private:
  remote::Remote remote_;
  remote::Session session_;
};

}  // namespace flr::client
