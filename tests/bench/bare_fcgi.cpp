// A minimal FastCGI responder. Its speed is the upper limit for any program behind lighttpd.
// It listens on fcgi.sock in the current folder.
#include <fcgiapp.h>

#include <csignal>
#include <string_view>
#include <thread>
#include <vector>

namespace {

void respond(int socket) {
  constexpr std::string_view kAnswer = "Content-Type: text/plain\r\nContent-Length: 3\r\n\r\nok\n";
  FCGX_Request request;
  FCGX_InitRequest(&request, socket, 0);
  while (FCGX_Accept_r(&request) >= 0) {
    FCGX_PutStr(kAnswer.data(), static_cast<int>(kAnswer.size()), request.out);
    FCGX_Finish_r(&request);
  }
}

}  // namespace

int main() {
  constexpr int kThreads = 4;
  FCGX_Init();
  // libfcgi has just installed its own handler, which would not end this process.
  std::signal(SIGTERM, SIG_DFL);
  const int socket = FCGX_OpenSocket("fcgi.sock", 1024);
  std::vector<std::jthread> threads(kThreads);
  for (std::jthread& thread : threads) {
    thread = std::jthread(respond, socket);
  }
}
