#include "fcgi/accept_loop.h"

#include <fcgiapp.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include "lib/base/text.h"

namespace flr::web {
namespace {

// Thrown when the browser has gone, which is no failure.
struct ClientGone {};

std::string read_form(FCGX_Request& call, std::string_view length) {
  // The same limit as in conf/lighttpd.conf, for a web server that is set up without it.
  constexpr std::uint64_t kMostFormBytes = 64 << 10;
  std::string body(std::min(parse_number(length).value_or(0), kMostFormBytes), '\0');
  body.resize(FCGX_GetStr(body.data(), static_cast<int>(body.size()), call.in));
  return body;
}

Request read_request(FCGX_Request& call) {
  const auto variable = [&](const char* name) {
    const char* value = FCGX_GetParam(name, call.envp);
    return std::string_view(value != nullptr ? value : "");
  };
  Request request{.method = std::string(variable("REQUEST_METHOD")),
                  .target = std::string(variable("REQUEST_URI")),
                  .cookie = cookie_value(variable("HTTP_COOKIE"), kCookieName),
                  .if_none_match = std::string(variable("HTTP_IF_NONE_MATCH")),
                  .address = std::string(variable("REMOTE_ADDR")),
                  .is_https = variable("HTTPS") == "on"};

  constexpr std::string_view kScheme = "bearer ";
  const std::string_view authorization = variable("HTTP_AUTHORIZATION");
  if (ascii_lower(authorization.substr(0, kScheme.size())) == kScheme) {
    request.bearer = trim(authorization.substr(kScheme.size()));
  }
  if (request.method == "POST") {
    const std::string_view origin = variable("HTTP_ORIGIN");
    request.is_cross_site =
        !origin.empty() && !origin.ends_with(fmt::format("://{}", variable("HTTP_HOST")));
    request.form = parse_parameters(read_form(call, variable("CONTENT_LENGTH")));
  }
  return request;
}

void write_pieces(FCGX_Request& call, std::string_view bytes) {
  // FCGX_PutStr counts in an int.
  constexpr std::size_t kPiece = 1 << 20;
  for (std::size_t at = 0; at < bytes.size(); at += kPiece) {
    const std::string_view piece = bytes.substr(at, kPiece);
    if (FCGX_PutStr(piece.data(), static_cast<int>(piece.size()), call.out) < 0) {
      throw ClientGone();
    }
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
    // The head is out, so all that can tell the browser is a body short of its Content-Length.
    std::fputs(as_error(exception).within("a download was cut short").report().c_str(), stderr);
  }
}

}  // namespace

AcceptLoop::AcceptLoop(int socket, std::size_t threads, Answer answer)
    : socket_(socket), answer_(std::move(answer)) {
  int is_listening = 0;
  socklen_t size = sizeof is_listening;
  getsockopt(socket, SOL_SOCKET, SO_ACCEPTCONN, &is_listening, &size);
  if (is_listening == 0) {
    throw Error(Code::kUsage, "cannot take requests", "standard input is not a FastCGI socket",
                "let 'flr-server serve --web-port N', or a web server, start this program");
  }

  // libfcgi expects accept(2) to wait.
  fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) & ~O_NONBLOCK);
  FCGX_Init();
  for (std::size_t i = 0; i < threads; ++i) {
    threads_.emplace_back([this] { work(); });
  }
}

AcceptLoop::~AcceptLoop() {
  // The first call alone wakes no thread that waits in accept(2).
  FCGX_ShutdownPending();
  shutdown(socket_, SHUT_RDWR);
}

void AcceptLoop::work() const {
  FCGX_Request call;
  FCGX_InitRequest(&call, socket_, 0);
  while (FCGX_Accept_r(&call) >= 0) {
    Request request = read_request(call);
    write_response(call, request, answer_(request));
    FCGX_Finish_r(&call);
  }
}

}  // namespace flr::web
