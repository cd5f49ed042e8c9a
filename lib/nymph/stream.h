// The bytes of one connection, plain or in TLS. Reads and writes never block: one that cannot go
// on says what to wait for. Threads: one at a time.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "lib/nymph/socket.h"
#include "lib/nymph/tls.h"

namespace nymph {

class Stream {
 public:
  // A client's end.
  Stream(const Address& address, const std::optional<Tls>& tls, std::chrono::milliseconds timeout);

  // A server's end. With `tls`, the client's first byte chooses between that and plain bytes.
  Stream(Socket accepted, std::optional<Tls> tls)
      : socket_(std::move(accepted)), offered_(std::move(tls)) {}

  // Both throw NetworkError when the connection is broken.
  Progress read(std::span<char> into);
  Progress write(std::string_view bytes);

  [[nodiscard]] const Socket& socket() const { return socket_; }
  [[nodiscard]] bool is_encrypted() const { return session_ != nullptr; }

 private:
  Socket socket_;
  std::optional<Tls> offered_;  // Until the first byte is in.
  TlsSession session_{nullptr, nullptr};
};

}  // namespace nymph
