#include "lib/nymph/stream.h"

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

Stream::Progress Stream::read(std::span<char> into) {
  return plain_progress(recv(socket_.descriptor(), into.data(), into.size(), 0), POLLIN);
}

Stream::Progress Stream::write(std::string_view bytes) {
  const ssize_t sent = send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  return plain_progress(sent, POLLOUT);
}

}  // namespace nymph
