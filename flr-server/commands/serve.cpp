#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "flr-server/commands/commands.h"
#include "flr-server/config.h"
#include "flr-server/dashboard.h"
#include "flr-server/events/mailer.h"
#include "flr-server/events/publisher.h"
#include "flr-server/events/webhook_sender.h"
#include "flr-server/listening.h"
#include "flr-server/log.h"
#include "flr-server/periodic.h"
#include "flr-server/service/housekeeping.h"
#include "flr-server/service/service.h"
#include "lib/base/at_exit.h"
#include "lib/base/text.h"
#include "lib/nymph/server.h"
#include "lib/os/machine.h"
#include "lib/os/posix/signals.h"
#include "lib/remote/url.h"

namespace flr::server {
namespace {

// Waits a little, because an admin command holds the lock for a moment.
File lock_for_serving(const DataFolder& folder, const std::string& root) {
  for (int attempt = 0; attempt < 40; ++attempt) {
    if (std::optional<File> lock = folder.try_lock()) {
      return std::move(*lock);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  throw Error(Code::kBusy, "cannot serve " + quote(root),
              "another flr-server is using that data folder", "stop that one first");
}

void check_web_host(const Config& config) {
  if (!is_private(config.web_host) && !config.uses_https && config.plain != nymph::Plain::kAnyone) {
    throw Error(Code::kInvalid, "cannot serve the dashboard on " + quote(config.web_host),
                "passwords would cross the network in the clear",
                "set https = yes under [Dashboard] in config.ini");
  }
}

std::string own_web_url(const Config& config, const std::string& host, std::uint16_t port) {
  return fmt::format("http{}://{}", config.uses_https ? "s" : "",
                     nymph::Address{host, port}.text());
}

// The threads that work without being called. In maintenance, none of them writes to a collection.
struct Background {
  Background(Site& site, const Config& config) {
    if (config.ldap) {
      directory_check = run_periodically(
          config.ldap->interval,
          [&site](const std::stop_token& stop) { site.accounts.directory->check_everyone(stop); });
    }
    if (site.settings.is_read_only) {
      return;
    }
    const auto pause = std::min<std::chrono::seconds>(config.keep_deleted, std::chrono::minutes(1));
    eraser = run_periodically(
        pause, [&site](const std::stop_token& /*stop*/) { site.erase_expired_collections(); });
    retention = start_retention(site, config.retention_interval);
    if (site.storage.is_used()) {
      packing = start_packing(site);
    }
    if (config.mqtt) {
      publisher.emplace(site, *config.mqtt, site.paths.mqtt_progress());
    }
    if (config.mail) {
      mailer.emplace(site, *config.mail, config.dashboard_url);
    }
    if (!config.webhook_hosts.is_empty()) {
      webhook_sender.emplace(site);
    }
  }

  std::jthread directory_check;
  std::jthread eraser;
  std::jthread retention;
  std::jthread packing;
  std::optional<Publisher> publisher;
  std::optional<Mailer> mailer;
  std::optional<WebhookSender> webhook_sender;
};

// A certificate that cannot be used leaves the old one in force.
void reread_certificate(const Config& config, nymph::Server& server,
                        std::optional<Dashboard>& dashboard) {
  try {
    const nymph::Tls tls = config.load_tls();
    server.replace_tls(tls);
    if (dashboard && config.uses_https) {
      dashboard->replace_lighttpd();
    }
    log_event(LogEvent::kCertificateReloaded, {{"fingerprint", tls.fingerprint()}});
  } catch (const std::exception& exception) {
    log_event(LogEvent::kReloadFailed, {{"error", as_error(exception).summary()}});
  }
}

void wait_until_stopped(const Config& config, nymph::Server& server,
                        std::optional<Dashboard>& dashboard) {
  for (int number = wait_for_signal(); number != SIGTERM && number != SIGINT;
       number = wait_for_signal()) {
    if (number == SIGHUP) {
      reread_certificate(config, server, dashboard);
    } else if (number == SIGCHLD && dashboard) {
      dashboard->restart_ended_programs();
    }
  }
}

int run_serve(const cli::Arguments& arguments) {
  block_stop_signals();
  const std::string root = arguments.required("data");
  const auto port = arguments.number("port", 0, UINT16_MAX);
  const auto web_port = arguments.number("web-port", 0, UINT16_MAX);
  const DataFolder folder = DataFolder::open(root);
  Config config = Config::read(folder.config());
  config.listen.port = port.value_or(config.listen.port);

  allow_many_descriptors();
  const File lock = lock_for_serving(folder, root);
  const nymph::Tls tls = config.load_tls();
  Site site(folder, config.login, config.storage);
  site.settings = {config.webhook_hosts, config.dashboard_url, config.keep_deleted,
                   arguments.has("read-only"), config.caches};
  site.storage.open_cache();
  site.previews.configure(config.previews, config.storage.folder);
  if (config.ldap) {
    site.accounts.directory.emplace(site.accounts, *config.ldap);
  }
  const Service service(site);

  // Claim every port before anything starts, so that a busy one is the only message.
  std::vector<nymph::Socket> listeners;
  listeners.push_back(listen_on(config.listen, "--port"));
  const std::string url = own_url(config, listeners[0].local_port());
  site.settings.client_url = config.client_url.empty() ? url : config.client_url;
  nymph::Socket web_socket;
  if (web_port) {
    check_web_host(config);
    web_socket = listen_on({config.web_host, static_cast<std::uint16_t>(*web_port)}, "--web-port");
    if (config.dashboard_url.empty()) {
      site.settings.dashboard_url =
          own_web_url(config, reachable_name(config.web_host), web_socket.local_port());
    }
  }
  replace_file(folder.owner_token(), site.owner_token, Readers::kOwnerOnly);
  std::filesystem::remove(folder.run() / kRpcSocket);
  listeners.push_back(nymph::Socket::listen(folder.socket(kRpcSocket)));

  start_logging(config.log_format);
  const Background background(site, config);
  nymph::Server server(service.registry(), std::move(listeners), server_options(config, tls));
  site.metrics.set_load_reader([&server] { return server.load(); });
  const AtExit before_server_ends([&site] { site.metrics.set_load_reader(nullptr); });
  std::optional<Dashboard> dashboard;
  if (web_port) {
    const std::string web_url = own_web_url(config, config.web_host, web_socket.local_port()) + '/';
    dashboard.emplace(folder, config, std::move(web_socket), site.settings.client_url);
    log_event(LogEvent::kDashboard, {{"url", web_url}});
  }
  log_event(LogEvent::kServing,
            {{"url", url}, {"version", FLR_VERSION}, {"fingerprint", tls.fingerprint()}});

  wait_until_stopped(config, server, dashboard);
  log_event(LogEvent::kStopping);
  return 0;
}

}  // namespace

cli::Command serve_command() {
  return {.name = "serve",
          .summary = "Serve a data folder, until SIGTERM or Ctrl-C",
          .details =
              "Runs in the foreground, and logs to standard error. Port 0 picks a free port. "
              "SIGHUP makes it reread its certificate.",
          .options = {kDataOption,
                      {"port", 0, "N", "the port for clients, instead of config.ini's"},
                      {"web-port", 0, "N", "also run the dashboard, on this port"},
                      {"read-only", 0, "",
                       "for maintenance: let people log in and read, and refuse every change"}},
          .examples = {"flr-server serve --data /srv/flr --web-port 8080"},
          .run = run_serve};
}

}  // namespace flr::server
