#include "lib/nymph/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <vector>

#include "lib/nymph/errors.h"

namespace nymph {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

struct Endpoint {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
};

std::vector<Endpoint> resolve(const Address& address) {
  std::vector<Endpoint> endpoints;
  if (address.is_path()) {
    sockaddr_un local{.sun_family = AF_UNIX};
    if (address.host.size() >= sizeof local.sun_path) {
      throw NetworkError("the socket's path is too long");
    }
    address.host.copy(local.sun_path, address.host.size());
    std::memcpy(&endpoints.emplace_back().storage, &local, sizeof local);
    endpoints.back().size = sizeof local;
    return endpoints;
  }
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const std::string port = std::to_string(address.port);
  if (const int error = getaddrinfo(address.host.c_str(), port.c_str(), &hints, &found)) {
    throw NetworkError(gai_strerror(error));
  }
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    std::memcpy(&endpoints.emplace_back().storage, each->ai_addr, each->ai_addrlen);
    endpoints.back().size = each->ai_addrlen;
  }
  freeaddrinfo(found);
  return endpoints;
}

// These options only tune TCP; a Unix socket refuses them, harmlessly.
void enable(const Socket& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.descriptor(), level, option, &on, sizeof on);
}

void tune(const Socket& socket) {
  enable(socket, IPPROTO_TCP, TCP_NODELAY);
  enable(socket, SOL_SOCKET, SO_KEEPALIVE);
}

// Returns 0, or the errno that says why not.
int try_connect(const Socket& socket, Endpoint& endpoint, std::chrono::milliseconds timeout) {
  if (::connect(socket.descriptor(), endpoint.get(), endpoint.size) == 0) {
    return 0;
  }
  if (errno != EINPROGRESS) {
    return errno;
  }
  if (!socket.wait(POLLOUT, timeout)) {
    return ETIMEDOUT;
  }
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(socket.descriptor(), SOL_SOCKET, SO_ERROR, &error, &size);
  return error;
}

}  // namespace

bool is_loopback(std::string_view peer) {
  return peer.starts_with("127.") || peer == "::1" || peer.starts_with("::ffff:127.");
}

std::string Address::text() const {
  if (is_path()) {
    return host;
  }
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return (is_ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

Socket& Socket::operator=(Socket&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

Socket::~Socket() {
  if (is_open()) {
    close(descriptor_);
  }
}

Socket Socket::connect(const Address& address, std::chrono::milliseconds timeout) {
  int error = 0;
  for (Endpoint& endpoint : resolve(address)) {
    Socket socket(::socket(endpoint.storage.ss_family, SOCK_STREAM | kSocketFlags, 0));
    error = socket.is_open() ? try_connect(socket, endpoint, timeout) : errno;
    if (error == 0) {
      tune(socket);
      return socket;
    }
  }
  throw NetworkError(std::strerror(error));
}

Socket Socket::listen(const Address& address) {
  Endpoint endpoint = resolve(address).at(0);
  Socket socket(::socket(endpoint.storage.ss_family, SOCK_STREAM | kSocketFlags, 0));
  enable(socket, SOL_SOCKET, SO_REUSEADDR);
  if (bind(socket.descriptor_, endpoint.get(), endpoint.size) != 0 ||
      ::listen(socket.descriptor_, SOMAXCONN) != 0) {
    throw NetworkError(std::strerror(errno));
  }
  return socket;
}

Socket Socket::accept() const {
  Socket accepted(accept4(descriptor_, nullptr, nullptr, kSocketFlags));
  if (accepted.is_open()) {
    tune(accepted);
  }
  return accepted;
}

bool Socket::wait(short events, std::chrono::milliseconds timeout) const {
  pollfd request{.fd = descriptor_, .events = events};
  const auto ready = TEMP_FAILURE_RETRY(poll(&request, 1, static_cast<int>(timeout.count())));
  if (ready < 0) {
    throw NetworkError(std::strerror(errno));
  }
  return ready > 0;
}

std::uint16_t Socket::local_port() const {
  Endpoint endpoint;
  getsockname(descriptor_, endpoint.get(), &endpoint.size);
  // The port lies at the same offset for IPv4 and IPv6.
  return ntohs(reinterpret_cast<const sockaddr_in*>(endpoint.get())->sin_port);
}

std::string Socket::peer_name() const {
  Endpoint endpoint;
  if (getpeername(descriptor_, endpoint.get(), &endpoint.size) != 0) {
    return "unknown";
  }
  if (endpoint.storage.ss_family == AF_UNIX) {
    return std::string(kLocalPeer);
  }
  std::array<char, NI_MAXHOST> name{};
  getnameinfo(endpoint.get(), endpoint.size, name.data(), name.size(), nullptr, 0, NI_NUMERICHOST);
  return name.data();
}

}  // namespace nymph
