#include "fcgi/accept_loop.h"

#include <fastcgi.h>
#include <fcgiapp.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include <array>
#include <thread>

#include "lib/base/text.h"
#include "lib/cli/hints.h"

namespace flr::web {
namespace {

// Thrown when the browser has disconnected. That is normal, and is not logged.
struct ClientGone {};

void read_exactly(FCGX_Request& call, std::span<char> into) {
  const int wanted = static_cast<int>(into.size());
  if (wanted > 0 && FCGX_GetStr(into.data(), wanted, call.in) != wanted) {
    throw Error(Code::kInvalid, "the upload broke off", "", "nothing was changed; send it again");
  }
}

Request read_request(FCGX_Request& call) {
  const auto variable = [&](const char* name) {
    const char* value = FCGX_GetParam(name, call.envp);
    return std::string_view(value != nullptr ? value : "");
  };
  Request request{.method = std::string(variable("REQUEST_METHOD")),
                  .target = std::string(variable("REQUEST_URI")),
                  .cookie = cookie_value(variable("HTTP_COOKIE"), kCookieName),
                  .confirmation = cookie_value(variable("HTTP_COOKIE"), kConfirmationCookie),
                  .csrf_token = std::string(variable("HTTP_X_CSRF_TOKEN")),
                  .if_none_match = std::string(variable("HTTP_IF_NONE_MATCH")),
                  .if_range = std::string(variable("HTTP_IF_RANGE")),
                  .range = std::string(variable("HTTP_RANGE")),
                  .type = std::string(variable("CONTENT_TYPE")),
                  .length = parse_number(variable("CONTENT_LENGTH")).value_or(0),
                  .read_body = [&call](std::span<char> into) { read_exactly(call, into); },
                  .address = std::string(variable("REMOTE_ADDR")),
                  .user_agent = std::string(variable("HTTP_USER_AGENT")),
                  .is_https = variable("HTTPS") == "on",
                  .origin = std::string(variable("HTTP_ORIGIN")),
                  .host = std::string(variable("HTTP_HOST")),
                  .is_refresh = !variable("HTTP_FLR_REFRESH").empty()};

  constexpr std::string_view kScheme = "bearer ";
  const std::string_view authorization = variable("HTTP_AUTHORIZATION");
  if (ascii_lower(authorization.substr(0, kScheme.size())) == kScheme) {
    request.bearer = trim(authorization.substr(kScheme.size()));
  }
  return request;
}

// Writes one FastCGI record straight to the socket. libfcgi's own stream would send a large body
// 8 KiB at a time, and wake the web server for each piece.
void write_record(FCGX_Request& call, std::string_view content) {
  FCGI_Header header{.version = FCGI_VERSION_1,
                     .type = FCGI_STDOUT,
                     .requestIdB1 = static_cast<unsigned char>(call.requestId >> 8),
                     .requestIdB0 = static_cast<unsigned char>(call.requestId),
                     .contentLengthB1 = static_cast<unsigned char>(content.size() >> 8),
                     .contentLengthB0 = static_cast<unsigned char>(content.size())};
  const std::array parts{iovec{&header, sizeof header},
                         iovec{const_cast<char*>(content.data()), content.size()}};
  if (FCGX_FFlush(call.out) < 0 ||
      writev(call.ipcFd, parts.data(), parts.size()) != std::ssize(content) + FCGI_HEADER_LEN) {
    throw ClientGone();
  }
}

void write_pieces(FCGX_Request& call, std::string_view bytes) {
  constexpr std::size_t kMinDirectBytes = 16 << 10;
  while (bytes.size() >= kMinDirectBytes) {
    const std::string_view content = bytes.substr(0, FCGI_MAX_LENGTH);
    write_record(call, content);
    bytes.remove_prefix(content.size());
  }
  if (FCGX_PutStr(bytes.data(), static_cast<int>(bytes.size()), call.out) < 0) {
    throw ClientGone();
  }
}

void write_response(FCGX_Request& call, const Request& request, const Response& response) {
  try {
    write_pieces(call, response_head(response));
    if (request.method == "HEAD") {
      return;
    }
    write_pieces(call, response.body);
    if (response.stream) {
      response.stream([&](std::string_view bytes) { write_pieces(call, bytes); });
    }
  } catch (const ClientGone&) {
    return;
  } catch (const std::exception& exception) {
    // The status has already been sent. The browser can only notice that the body is shorter than
    // its Content-Length.
    std::fputs(cli::report(as_error(exception).within("a download was cut short")).c_str(), stderr);
  }
}

}  // namespace

AcceptLoop::AcceptLoop(int socket, std::size_t idle_threads, Answer answer)
    : socket_(socket), max_idle_(idle_threads), answer_(std::move(answer)) {
  int is_listening = 0;
  socklen_t size = sizeof is_listening;
  getsockopt(socket, SOL_SOCKET, SO_ACCEPTCONN, &is_listening, &size);
  if (is_listening == 0) {
    throw Error(Code::kUsage, "cannot take requests", "standard input is not a FastCGI socket",
                "let 'flr-server serve --web-port N', or a web server, start this program");
  }

  // libfcgi needs a blocking socket.
  fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) & ~O_NONBLOCK);
  FCGX_Init();

  // Start with one thread. Threads take requests in turn, so spare ones only make CPU caches cold.
  const std::lock_guard lock(mutex_);
  add_thread();
}

void AcceptLoop::add_thread() {
  std::thread([this] { work(); }).detach();
  ++threads_;
  ++idle_;
}

AcceptLoop::~AcceptLoop() {
  // FCGX_ShutdownPending() only sets a flag. shutdown() wakes the threads that wait in accept(2).
  FCGX_ShutdownPending();
  shutdown(socket_, SHUT_RDWR);
  std::unique_lock lock(mutex_);
  thread_ended_.wait(lock, [this] { return threads_ == 0; });
}

void AcceptLoop::work() {
  constexpr std::size_t kMaxThreads = 200;
  FCGX_Request call;
  FCGX_InitRequest(&call, socket_, 0);
  for (bool is_needed = true; is_needed && FCGX_Accept_r(&call) >= 0;) {
    if (const std::lock_guard lock(mutex_); --idle_ == 0 && threads_ < kMaxThreads) {
      add_thread();
    }
    Request request = read_request(call);
    write_response(call, request, answer_(request));
    // FCGX_Finish_r() waits for the web server to hang up, in case input is left. If none is,
    // detaching skips that wait.
    if (request.length == 0 && FCGX_GetChar(call.in) == EOF) {
      FCGX_Detach(&call);
    }
    FCGX_Finish_r(&call);
    const std::lock_guard lock(mutex_);
    is_needed = idle_ < max_idle_;
    idle_ += is_needed ? 1 : 0;
  }
  FCGX_Free(&call, 1);
  const std::lock_guard lock(mutex_);
  --threads_;
  thread_ended_.notify_all();
}

}  // namespace flr::web
