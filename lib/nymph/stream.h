// The bytes of one connection, plain or in TLS. Reads and writes never block: one that cannot go on
// says what to wait for.
// Threads: one at a time.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "lib/nymph/socket.h"
#include "lib/nymph/tls.h"

namespace nymph {

class Stream {
 public:
  // Connects as a client. With `tls`, it also completes the handshake.
  Stream(const Address& address, const std::optional<Tls>& tls, std::chrono::milliseconds timeout);

  // The server's end of a connection. With `tls`, the client's first byte shows whether it speaks
  // TLS or plain NymphRPC.
  Stream(Socket accepted, std::optional<Tls> tls)
      : socket_(std::move(accepted)), offered_tls_(std::move(tls)) {}

  // Both throw NetworkError when the connection is broken.
  Progress read(std::span<char> into);
  Progress write(std::string_view bytes);

  [[nodiscard]] const Socket& socket() const { return socket_; }
  [[nodiscard]] bool is_encrypted() const { return session_ != nullptr; }

 private:
  Socket socket_;
  std::optional<Tls> offered_tls_;  // Kept until the client's first byte has arrived.
  TlsSession session_{nullptr, nullptr};
};

}  // namespace nymph
