// Stream sockets, over TCP or a Unix socket's path.
//
// libnymph.a holds this module, so it has a namespace of its own and uses nothing else of FLR.
// Failures throw NetworkError.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

struct ssl_st;

namespace net {

// The connection could not be made, or is gone.
class NetworkError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Address {
  // A host's name or numeric address, or the path of a Unix socket, which starts with '/'.
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  [[nodiscard]] bool is_path() const { return host.starts_with('/'); }
  // Returns "host:port", "[::1]:port" or the path.
  [[nodiscard]] std::string text() const;
};

// What Socket::peer_name() returns on a Unix socket.
inline constexpr std::string_view kLocalPeer = "local";

// Whether a numeric address, as Socket::peer_name() returns it, is a loopback address.
bool is_loopback(std::string_view peer);

// What a socket must become before a read or write can go on.
enum class WaitFor : std::uint8_t { kNothing, kReadable, kWritable, kReadableOrWritable };

// The result of one read or write.
struct Progress {
  std::size_t bytes = 0;
  WaitFor wait_for = WaitFor::kNothing;  // Set if no bytes could be moved without blocking.

  [[nodiscard]] bool would_block() const { return wait_for != WaitFor::kNothing; }
  // Whether the other end has closed the connection.
  [[nodiscard]] bool ended() const { return bytes == 0 && !would_block(); }
};

// Owns one socket. Only connect() and wait() block, and child processes do not inherit it.
class Socket {
 public:
  Socket() = default;
  Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, kNoHandle)) {}
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  // Tries each of the host's addresses in turn, each for up to `timeout`.
  static Socket connect(const Address& address, std::chrono::milliseconds timeout);
  // Port 0 picks a free port. A path must not exist yet.
  static Socket listen(const Address& address);
  // Returns a socket that is not open if nobody is waiting, or if the system has no room for one.
  [[nodiscard]] Socket accept() const;

  [[nodiscard]] Progress read(std::span<char> into) const;
  // Like read(), but the bytes stay in the socket for the next read.
  [[nodiscard]] Progress peek(std::span<char> into) const;
  [[nodiscard]] Progress write(std::string_view bytes) const;

  // Returns false if the time ran out first.
  [[nodiscard]] bool wait(WaitFor state, std::chrono::milliseconds timeout) const;

  // Ends the connection in both directions, which wakes whoever waits for this socket. It stays
  // open until it is destroyed.
  void shut_down() const;

  // Makes an OpenSSL session read and write through this socket, which must outlive the session.
  // Returns false on failure, and OpenSSL's queue of errors then says why.
  [[nodiscard]] bool attach_tls(ssl_st* session) const;

  [[nodiscard]] bool is_open() const { return handle_ != kNoHandle; }
  [[nodiscard]] std::uint16_t local_port() const;
  // Returns the other end's numeric address, or kLocalPeer on a Unix socket.
  [[nodiscard]] std::string peer_name() const;

 private:
  friend struct NativeSocket;
  static constexpr std::intptr_t kNoHandle = -1;

  std::intptr_t handle_ = kNoHandle;
};

}  // namespace net
