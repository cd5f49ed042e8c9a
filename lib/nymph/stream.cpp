#include "lib/nymph/stream.h"

#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

#include "lib/nymph/errors.h"

namespace nymph {
namespace {

Stream::Progress plain_progress(ssize_t result, short event) {
  if (result >= 0) {
    return {.bytes = static_cast<std::size_t>(result)};
  }
  if (errno == EAGAIN || errno == EINTR) {
    return {.wait_for = event};
  }
  throw NetworkError(std::strerror(errno));
}

}  // namespace

Stream::Stream(const Address& address, const std::optional<Tls>& tls,
               std::chrono::milliseconds timeout)
    : socket_(Socket::connect(address, timeout)) {
  if (tls) {
    session_ = tls->connect(socket_, address.host, timeout);
  }
}

Stream::Progress Stream::read(std::span<char> into) {
  if (offered_) {
    constexpr char kHandshakeRecord = 0x16;
    char first = 0;
    const Progress peek = plain_progress(recv(socket_.descriptor(), &first, 1, MSG_PEEK), POLLIN);
    if (peek.bytes == 0) {
      return peek;
    }
    if (first == kHandshakeRecord) {
      session_ = offered_->accept(socket_);
    }
    offered_.reset();
  }
  if (!session_) {
    return plain_progress(recv(socket_.descriptor(), into.data(), into.size(), 0), POLLIN);
  }
  Progress progress;
  if (SSL_read_ex(session_.get(), into.data(), into.size(), &progress.bytes) != 1) {
    progress.wait_for = tls_wait_for(session_.get(), 0);
  }
  return progress;
}

Stream::Progress Stream::write(std::string_view bytes) {
  if (!session_) {
    const ssize_t sent = send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return plain_progress(sent, POLLOUT);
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
