// Echoes bytes between two processes over loopback TCP, with no protocol at all. This is the
// baseline for `nymph-echo --bench`, and prints its results in the same form.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

int without_delay(int socket) {
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return socket;
}

// The server reads each message whole before it answers, as an RPC server must.
double exchanges_per_second(int socket, bool is_client, std::size_t size, int count) {
  const std::string sent(size, 'x');
  std::string received(size, '\0');
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) {
    const bool worked = (!is_client || send(socket, sent.data(), size, 0) > 0) &&
                        recv(socket, received.data(), size, MSG_WAITALL) > 0 &&
                        (is_client ? received == sent : send(socket, received.data(), size, 0) > 0);
    if (!worked) {
      std::abort();
    }
  }
  return count / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* name = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int client = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(listener, name, size) != 0 || listen(listener, 1) != 0 ||
      getsockname(listener, name, &size) != 0 || connect(client, name, size) != 0) {
    std::perror("cannot connect over loopback");
    return 1;
  }
  const bool is_client = fork() != 0;
  const int own = without_delay(is_client ? client : accept(listener, nullptr, nullptr));
  const double small = exchanges_per_second(own, is_client, 32, 20'000);
  const double large = exchanges_per_second(own, is_client, 1 << 20, 500);
  if (is_client) {
    std::printf("small calls, one at a time: %.0f/s\n", small);
    std::printf("1 MiB strings, one at a time: %.0f MiB/s\n", large);
    wait(nullptr);
  }
}
