#include "flr-server/listening.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include "lib/base/text.h"
#include "lib/os/machine.h"
#include "lib/remote/url.h"

namespace flr::server {

nymph::Socket listen_on(const nymph::Address& address, std::string_view option) {
  try {
    return nymph::Socket::listen(address);
  } catch (const nymph::NetworkError& error) {
    throw Error(Code::kUnavailable, "cannot listen on " + printable(address.text()), error.what(),
                fmt::format("stop the program that uses port {}, or choose another with {}",
                            address.port, option));
  }
}

void allow_many_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

bool is_private(const std::string& host) {
  return nymph::is_loopback(host) || host == "localhost";
}

std::string reachable_name(const std::string& host) {
  return host == "0.0.0.0" || host == "::" ? host_name() : host;
}

std::string own_url(const Config& config, std::uint16_t port) {
  remote::Url url{{reachable_name(config.listen.host), port}};
  url.uses_tls = !is_private(config.listen.host) || config.plain == nymph::Plain::kNobody;
  return url.server();
}

nymph::ServerOptions server_options(const Config& config, const nymph::Tls& tls) {
  // Strangers get enough to log in and to read a public collection, and cannot hold much memory.
  return {.untrusted_limits = {.frame_bytes = api::kMaxAnonymousBytes,
                               .depth = 8,
                               .values = 32'000,
                               .calls = 4},
          .timeout = config.timeout,
          .untrusted_connections = 512,
          .tls = tls,
          .plain = config.plain};
}

}  // namespace flr::server
