// `flr-server cache`: serves an office from a copy of the content that it has asked for.
#include <fmt/format.h>

#include <csignal>

#include "flr-server/cache/forwarder.h"
#include "flr-server/certificate.h"
#include "flr-server/commands/commands.h"
#include "flr-server/data_folder.h"
#include "flr-server/listening.h"
#include "flr-server/log.h"
#include "lib/base/text.h"
#include "lib/os/posix/signals.h"
#include "lib/remote/url.h"

namespace flr::server {
namespace {

constexpr std::string_view kCacheSettings =
    R"(; The settings of an office cache. It reads only [NymphRPC], [TLS] and [Log].

[NymphRPC]
; Set host to 0.0.0.0 to serve other machines.
host = 127.0.0.1
port = 4004
)";

std::uint64_t cache_size(const cli::Arguments& arguments) {
  const std::string typed = arguments.value("size").value_or("100G");
  const std::uint64_t bytes = parse_size(typed).value_or(0);
  if (bytes < DiskCache::kMinBytes) {
    throw Error(Code::kUsage, quote(typed) + " is not a size of at least 16M", "",
                "write it as in 500G");
  }
  return bytes;
}

// Nobody is there to ask, so a certificate is never trusted on first use.
nymph::Tls tls_to_main(const std::optional<std::string>& fingerprint) {
  std::string pinned = ascii_lower(trim(fingerprint.value_or("")));
  std::erase(pinned, ':');
  nymph::Tls tls = nymph::Tls::for_client([pinned](const nymph::Certificate& certificate) {
    if (pinned.empty() ? !certificate.problem.empty() : certificate.fingerprint != pinned) {
      throw Error(Code::kForbidden, "the office cache cannot trust the main server's certificate",
                  "its fingerprint is " + certificate.fingerprint,
                  "if 'flr-server fingerprint' prints the same there, start the cache with that as "
                  "--fingerprint");
    }
  });
  if (pinned.empty()) {
    tls.trust_authorities("");
  }
  return tls;
}

// Sets the folder up if it is new, and returns its lock.
File take_cache_folder(const DataPaths& folder) {
  namespace fs = std::filesystem;
  const std::string failure = "cannot keep a cache in " + quote(folder.root().string());
  if (fs::exists(folder.root()) && !fs::is_empty(folder.root()) &&
      !fs::exists(folder.root() / "office-cache")) {
    throw Error(Code::kExists, failure, "it holds other things", "name a new folder");
  }
  fs::create_directories(folder.root());
  File lock = File::open(folder.root() / "office-cache", Open::kWrite, Readers::kOwnerOnly);
  if (!lock.try_lock()) {
    throw Error(Code::kBusy, failure, "another cache is using it", "stop that one first");
  }
  if (!fs::exists(folder.config())) {
    replace_file(folder.config(), kCacheSettings);
  }
  return lock;
}

int run_cache(const cli::Arguments& arguments) {
  constexpr std::size_t kWorkers = 200;  // Most of them only wait for the main server.
  block_stop_signals();
  const remote::Url main = remote::Url::parse(arguments.required("upstream"));
  if (!main.collection.empty() || (!main.uses_tls && arguments.has("fingerprint"))) {
    throw Error(
        Code::kUsage,
        "--upstream names a server and no collection, with flrs:// if there is a --fingerprint", "",
        "write it as flrs://HOST[:PORT]");
  }
  const std::uint64_t size = cache_size(arguments);
  const DataPaths folder(arguments.required("data"));
  const File lock = take_cache_folder(folder);
  Config config = Config::read(folder.config());
  config.listen.port = arguments.number("port", 0, UINT16_MAX).value_or(config.listen.port);
  if (!std::filesystem::exists(config.certificate)) {
    write_certificate(config, default_hosts(config));
  }
  allow_many_descriptors();

  ObjectCache objects(folder.cache(), size);
  std::atomic<bool> is_stopping = false;
  const auto give_up_if_stopping = [&is_stopping] {
    if (is_stopping) {
      throw Error(Code::kUnavailable, "the cache is stopping");
    }
  };
  nymph::ClientOptions to_main{.while_silent = give_up_if_stopping};
  if (main.uses_tls) {
    to_main.tls = tls_to_main(arguments.value("fingerprint"));
  }
  Forwarder forwarder(main.address, to_main, objects);
  nymph::Registry methods = forwarder.registry();
  std::vector<nymph::Socket> listeners;
  listeners.push_back(listen_on(config.listen, "--port"));
  const std::string url = own_url(config, listeners[0].local_port());
  const nymph::Tls tls = config.load_tls();
  nymph::ServerOptions options = server_options(config, tls);
  options.dispatcher.workers = kWorkers;

  start_logging(config.log_format);
  const nymph::Server server(std::move(methods), std::move(listeners), options);
  log_event(LogEvent::kServing, {{"url", url},
                                 {"main", main.server()},
                                 {"version", FLR_VERSION},
                                 {"fingerprint", tls.fingerprint()}});
  for (int number = 0; number != SIGTERM && number != SIGINT;) {
    number = wait_for_signal();
  }
  is_stopping = true;
  log_event(LogEvent::kStopping);
  return 0;
}

}  // namespace

cli::Command cache_command() {
  return {
      .name = "cache",
      .summary = "Serve an office, and keep the content that it fetches",
      .details =
          "People use its address in place of the main server's, which still decides every right. "
          "It makes its folder, settings and certificate at the first start. "
          "Put its IP address into 'caches' under [NymphRPC] on the main server, or the office "
          "shares one limit on failed logins.",
      .options = {{"upstream", 0, "URL", "the main server"},
                  {"fingerprint", 0, "HEX", "of its certificate, if no authority signed that"},
                  {"size", 0, "SIZE", "the most room to take (100G)"},
                  {"port", 0, "N", "the port for clients, instead of config.ini's"},
                  {"data", 0, "DIR", "the cache's own folder"}},
      .examples =
          {"flr-server cache --upstream flrs://flr.example.com --size 500G --data /srv/flr-cache"},
      .run = run_cache};
}

}  // namespace flr::server
