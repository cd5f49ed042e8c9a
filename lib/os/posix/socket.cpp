#include "lib/os/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include "lib/os/posix/native_socket.h"

namespace net {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

struct Endpoint {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
};

std::vector<Endpoint> look_up(const Address& address) {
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

Socket open_socket(const Endpoint& endpoint) {
  return NativeSocket::adopt(socket(endpoint.storage.ss_family, SOCK_STREAM | kSocketFlags, 0));
}

// A failure is ignored: these options only tune TCP, and a Unix socket refuses some of them.
void enable_option(const Socket& socket, int level, int option) {
  const int on = 1;
  setsockopt(descriptor_of(socket), level, option, &on, sizeof on);
}

void tune_connection(const Socket& socket) {
  enable_option(socket, IPPROTO_TCP, TCP_NODELAY);
  enable_option(socket, SOL_SOCKET, SO_KEEPALIVE);
}

// Returns 0 once connected, and otherwise the errno of the failure.
int try_connect(const Socket& socket, Endpoint& endpoint, std::chrono::milliseconds timeout) {
  if (::connect(descriptor_of(socket), endpoint.get(), endpoint.size) == 0) {
    return 0;
  }
  if (errno != EINPROGRESS) {
    return errno;
  }
  if (!socket.wait(WaitFor::kWritable, timeout)) {
    return ETIMEDOUT;
  }
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(descriptor_of(socket), SOL_SOCKET, SO_ERROR, &error, &size);
  return error;
}

short poll_events(WaitFor state) {
  switch (state) {
    case WaitFor::kReadable:
      return POLLIN;
    case WaitFor::kWritable:
      return POLLOUT;
    case WaitFor::kReadableOrWritable:
      return POLLIN | POLLOUT;
    case WaitFor::kNothing:
      break;
  }
  return 0;
}

// Interprets what recv() or send() returned.
Progress progress_of(ssize_t result, WaitFor if_blocked) {
  if (result >= 0) {
    return {.bytes = static_cast<std::size_t>(result)};
  }
  if (errno == EAGAIN || errno == EINTR) {
    return {.wait_for = if_blocked};
  }
  throw NetworkError(std::strerror(errno));
}

}  // namespace

Socket::~Socket() {
  if (is_open()) {
    close(descriptor_of(*this));
  }
}

Socket Socket::connect(const Address& address, std::chrono::milliseconds timeout) {
  int error = 0;
  for (Endpoint& endpoint : look_up(address)) {
    Socket socket = open_socket(endpoint);
    error = socket.is_open() ? try_connect(socket, endpoint, timeout) : errno;
    if (error == 0) {
      tune_connection(socket);
      return socket;
    }
  }
  throw NetworkError(std::strerror(error));
}

Socket Socket::listen(const Address& address) {
  Endpoint endpoint = look_up(address).at(0);
  Socket socket = open_socket(endpoint);
  enable_option(socket, SOL_SOCKET, SO_REUSEADDR);
  if (bind(descriptor_of(socket), endpoint.get(), endpoint.size) != 0 ||
      ::listen(descriptor_of(socket), SOMAXCONN) != 0) {
    throw NetworkError(std::strerror(errno));
  }
  return socket;
}

Socket Socket::accept() const {
  Socket accepted =
      NativeSocket::adopt(accept4(descriptor_of(*this), nullptr, nullptr, kSocketFlags));
  if (accepted.is_open()) {
    tune_connection(accepted);
  }
  return accepted;
}

Progress Socket::read(std::span<char> into) const {
  return progress_of(recv(descriptor_of(*this), into.data(), into.size(), 0), WaitFor::kReadable);
}

Progress Socket::peek(std::span<char> into) const {
  const ssize_t result = recv(descriptor_of(*this), into.data(), into.size(), MSG_PEEK);
  return progress_of(result, WaitFor::kReadable);
}

Progress Socket::write(std::string_view bytes) const {
  const ssize_t result = send(descriptor_of(*this), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  return progress_of(result, WaitFor::kWritable);
}

bool Socket::wait(WaitFor state, std::chrono::milliseconds timeout) const {
  pollfd request{.fd = descriptor_of(*this), .events = poll_events(state)};
  const auto ready = TEMP_FAILURE_RETRY(poll(&request, 1, static_cast<int>(timeout.count())));
  if (ready < 0) {
    throw NetworkError(std::strerror(errno));
  }
  return ready > 0;
}

void Socket::shut_down() const {
  shutdown(descriptor_of(*this), SHUT_RDWR);
}

bool Socket::attach_tls(ssl_st* session) const {
  return SSL_set_fd(session, descriptor_of(*this)) == 1;
}

std::uint16_t Socket::local_port() const {
  Endpoint endpoint;
  getsockname(descriptor_of(*this), endpoint.get(), &endpoint.size);
  // The port lies at the same offset for IPv4 and IPv6.
  return ntohs(reinterpret_cast<const sockaddr_in*>(endpoint.get())->sin_port);
}

std::string Socket::peer_name() const {
  Endpoint endpoint;
  if (getpeername(descriptor_of(*this), endpoint.get(), &endpoint.size) != 0) {
    return "unknown";
  }
  if (endpoint.storage.ss_family == AF_UNIX) {
    return std::string(kLocalPeer);
  }
  std::array<char, NI_MAXHOST> name{};
  getnameinfo(endpoint.get(), endpoint.size, name.data(), name.size(), nullptr, 0, NI_NUMERICHOST);
  return name.data();
}

}  // namespace net
