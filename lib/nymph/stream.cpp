#include "lib/nymph/stream.h"

#include <openssl/ssl.h>

#include "lib/nymph/errors.h"

namespace nymph {

Stream::Stream(const Address& address, const std::optional<Tls>& tls,
               std::chrono::milliseconds timeout)
    : socket_(Socket::connect(address, timeout)) {
  if (tls) {
    session_ = tls->connect(socket_, address.host, timeout);
  }
}

Progress Stream::read(std::span<char> into) {
  if (offered_tls_) {
    constexpr char kHandshakeRecord = 0x16;
    char first = 0;
    const Progress peek = socket_.peek({&first, 1});
    if (peek.bytes == 0) {
      return peek;
    }
    if (first == kHandshakeRecord) {
      session_ = offered_tls_->accept(socket_);
    }
    offered_tls_.reset();
  }
  if (!session_) {
    return socket_.read(into);
  }
  Progress progress;
  if (SSL_read_ex(session_.get(), into.data(), into.size(), &progress.bytes) != 1) {
    progress.wait_for = tls_wait_for(session_.get(), 0);
  }
  return progress;
}

Progress Stream::write(std::string_view bytes) {
  if (!session_) {
    return socket_.write(bytes);
  }
  Progress progress;
  if (SSL_write_ex(session_.get(), bytes.data(), bytes.size(), &progress.bytes) != 1) {
    progress.wait_for = tls_wait_for(session_.get(), 0);
  }
  if (progress.ended()) {
    throw NetworkError("the peer closed the connection");
  }
  return progress;
}

}  // namespace nymph
