// flr-fcgi: the dashboard, as a FastCGI responder and a client of flr-server.
#include <fmt/core.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdio>

#include "fcgi/accept_loop.h"
#include "fcgi/dispatch.h"
#include "fcgi/routes.h"
#include "fcgi/views/markdown_process.h"
#include "lib/base/openssl_setup.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/os/posix/signals.h"
#include "lib/os/process.h"
#include "lib/remote/remote.h"
#include "lib/remote/url.h"

namespace flr::web {
namespace {

int respond(const cli::Arguments& arguments) {
  if (arguments.has("routes")) {
    for (const Route& route : routes()) {
      fmt::print("{} /{}\n", route.method, route.pattern);
    }
    return 0;
  }
  if (const auto place = arguments.value("markdown")) {
    run_markdown_process(*place);
    return 0;
  }
  constexpr std::uint64_t kDefaultThreads = 16;
  const std::string server = arguments.value("server").value_or("flr://127.0.0.1");
  const std::uint64_t threads = arguments.number("threads", 1, 1024).value_or(kDefaultThreads);
  if (ascii_lower(server).starts_with("flrs:")) {
    throw Error(Code::kUsage, "the dashboard does not reach its server through TLS", "",
                "run it beside the server, and give the path of run/rpc.sock in the data folder");
  }
  remote::Remote remote(server.starts_with('/') ? nymph::Address{server}
                                                : remote::Url::parse(server).address);
  const Site site{
      remote, arguments.value("url").value_or(server), arguments.value("downloads").value_or(""),
      arguments.has("public-url") ? remote::WebAddress::parse(arguments.required("public-url"))
                                  : remote::WebAddress()};

  block_stop_signals();
  const AcceptLoop loop(STDIN_FILENO, threads,
                        [&site](Request& request) { return answer(site, request); });
  // Ignore SIGHUP. There are no settings to reload, and a supervisor would not restart a program
  // that exited successfully. SIGCHLD comes from the processes that format Markdown.
  int signal = wait_for_signal();
  while (signal == SIGHUP || signal == SIGCHLD) {
    signal = wait_for_signal();
  }
  return 0;
}

cli::Command respond_command() {
  return {
      .summary = "Serve FLR's dashboard over FastCGI",
      .details =
          "Takes requests on the listening socket that is its standard input. 'flr-server "
          "serve --web-port' starts it, together with lighttpd.",
      .options = {{"server", 0, "URL", "where flr-server is: flr://HOST:PORT, or a socket's path"},
                  {"url", 0, "URL", "the address that pages give for checking out"},
                  {"public-url", 0, "URL", "the address at which users reach it, behind a proxy"},
                  {"downloads", 0, "DIR", "offer flr-setup.exe and flr.exe, if they are in there"},
                  {"threads", 0, "N", "the most to keep waiting for requests (16)"},
                  {"routes", 0, "", "list the addresses that it answers"},
                  {"markdown", 0, "PLACE",
                   "format standard input; the dashboard runs this itself"}},
      .examples = {"spawn-fcgi -s /run/flr.sock -- flr-fcgi --server flr://127.0.0.1:4004"},
      .run = respond};
}

}  // namespace
}  // namespace flr::web

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  flr::tune_allocator();
  flr::keep_openssl_until_the_end();
  // The zip writer takes names in the encoding of the locale.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  const flr::cli::Program program{"flr-fcgi", "FLR's dashboard", {flr::web::respond_command()}};
  const flr::cli::Outcome outcome = flr::cli::run(program, {argv + 1, argv + argc});
  std::fputs(outcome.out.c_str(), stdout);
  std::fputs(outcome.err.c_str(), stderr);
  return outcome.status;
}
