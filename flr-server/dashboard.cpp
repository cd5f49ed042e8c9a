#include "flr-server/dashboard.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "flr-server/log.h"
#include "lib/base/embedded.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/posix/native_socket.h"

namespace flr::server {
namespace {

// Looks beside this program, on PATH, and in /usr/sbin, which a user's PATH lacks on Debian.
std::string find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  const std::string own_folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const std::string others = fmt::format("{}:/usr/sbin", path != nullptr ? path : "");
  auto folders = split(others, ':');
  folders.insert(folders.begin(), own_folder);
  for (const std::string_view folder : folders) {
    std::string candidate = fmt::format("{}/{}", folder, name);
    if (folder.starts_with('/') && access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  throw Error(Code::kNotFound, "cannot run the dashboard", name + " is not installed",
              "install it, or leave out --web-port");
}

// The file that lighttpd is started with. Config has checked that none of it needs escaping.
std::string site_settings(const Config& config) {
  std::string text =
      fmt::format("include \"lighttpd{}.conf\"\n", config.uses_https ? "-https" : "");
  if (!config.proxies.empty()) {
    const std::set<std::string> proxies(config.proxies.begin(), config.proxies.end());
    text += "server.modules += (\"mod_extforward\")\nextforward.headers = (\"X-Forwarded-For\")\n";
    text += fmt::format("extforward.forwarder = (\"{}\" => \"trust\")\n",
                        fmt::join(proxies, R"(" => "trust", ")"));
  }
  return text;
}

}  // namespace

Dashboard::Dashboard(const DataFolder& folder, const Config& config, nymph::Socket web_socket,
                     const std::string& server_url)
    : web_socket_(std::move(web_socket)) {
  std::filesystem::remove(folder.run() / kFcgiSocket);
  fcgi_socket_ = nymph::Socket::listen(folder.socket(kFcgiSocket));
  for (const std::string name : {"lighttpd.conf", "lighttpd-https.conf"}) {
    replace_file(folder.run() / name, embedded_files().at("conf/" + name));
  }

  replace_file(folder.run() / "site.conf", site_settings(config));

  // FastCGI expects its socket as descriptor 0.
  responder_launch_ = {
      .command = {find_program("flr-fcgi"), "--server",
                  fmt::format("/proc/self/cwd/{}", kRpcSocket), "--url", server_url, "--downloads",
                  std::filesystem::absolute(folder.downloads())},
      .folder = folder.run(),
      .socket = net::descriptor_of(fcgi_socket_),
      .socket_as = 0};

  // lighttpd takes its socket as it would from systemd, which needs LISTEN_PID set to its own
  // process id. A shell can set that and then exec it.
  constexpr const char* kScript =
      R"(FLR_WEB_HOST="$1" FLR_WEB_PORT="$2" FLR_CERTIFICATE="$3" FLR_KEY="$4" )"
      R"(LISTEN_FDS=1 LISTEN_PID=$$ exec "$0" -D -f "$5" </dev/null)";
  const std::string address = nymph::Address{config.web_host}.text();
  lighttpd_launch_ = {
      .command = {"/bin/sh", "-c", kScript, find_program("lighttpd"),
                  address.substr(0, address.rfind(':')), std::to_string(web_socket_.local_port()),
                  config.certificate, config.key, "site.conf"},
      .folder = folder.run(),
      .socket = net::descriptor_of(web_socket_),
      .socket_as = 3};

  if (!config.dashboard_url.empty()) {
    responder_launch_.command.insert(responder_launch_.command.end(),
                                     {"--public-url", config.dashboard_url});
  }
  if (config.log_format == LogFormat::kJson) {
    responder_launch_.errors = lighttpd_launch_.errors = relay_.emplace().descriptor();
  }
  responder_ = std::make_unique<ChildProcess>(responder_launch_);
  lighttpd_ = std::make_unique<ChildProcess>(lighttpd_launch_);
}

void Dashboard::replace_lighttpd() {
  replaced_.push_back(std::exchange(lighttpd_, std::make_unique<ChildProcess>(lighttpd_launch_)));
  // On this signal, lighttpd accepts no more connections, and ends after the last one.
  replaced_.back()->send(SIGINT);
}

void Dashboard::restart_ended_programs() {
  constexpr std::size_t kMaxRestartsPerMinute = 10;
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(restarts_, [now](auto time) { return now - time > std::chrono::minutes(1); });
  std::erase_if(replaced_, [](const auto& process) { return process->has_ended(); });

  for (auto [name, process, launch] : {std::tuple("flr-fcgi", &responder_, &responder_launch_),
                                       std::tuple("lighttpd", &lighttpd_, &lighttpd_launch_)}) {
    if (!(*process)->has_ended()) {
      continue;
    }
    if (restarts_.size() == kMaxRestartsPerMinute) {
      throw Error(Code::kFailed, "cannot run the dashboard", fmt::format("{} keeps ending", name),
                  "see its messages above, or leave out --web-port");
    }
    log_event(LogEvent::kRestarting, {{"program", name}});
    restarts_.push_back(now);
    *process = std::make_unique<ChildProcess>(*launch);
  }
}

}  // namespace flr::server
