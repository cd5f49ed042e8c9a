// Stream sockets, over TCP or a Unix path. Failures throw NetworkError.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <utility>

namespace nymph {

struct Address {
  std::string host = "127.0.0.1";  // A name or number; or a socket's path, which starts with '/'.
  std::uint16_t port = 0;

  [[nodiscard]] bool is_path() const { return host.starts_with('/'); }
  [[nodiscard]] std::string text() const;
};

// What Socket::peer_name() gives over a path.
inline constexpr std::string_view kLocalPeer = "local";

// Of a numeric address, as peer_name() gives it.
bool is_loopback(std::string_view peer);

// Owns one descriptor, which never blocks and is not passed on to other programs.
class Socket {
 public:
  Socket() = default;
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  static Socket connect(const Address& address, std::chrono::milliseconds timeout);
  // Port 0 picks a free one. A path must not exist yet.
  static Socket listen(const Address& address);
  // The result is not open when nobody is waiting; errno then says why.
  [[nodiscard]] Socket accept() const;

  // Waits for any of poll's `events`. False if the time ran out first.
  [[nodiscard]] bool wait(short events, std::chrono::milliseconds timeout) const;

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint16_t local_port() const;
  // The other end's numeric address, or "local" over a path.
  [[nodiscard]] std::string peer_name() const;

 private:
  int descriptor_ = -1;
};

}  // namespace nymph
