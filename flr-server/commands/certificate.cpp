#include "flr-server/certificate.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/commands/commands.h"
#include "flr-server/data_folder.h"
#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/id.h"

namespace flr::server {
namespace {

// Named after its content, so that no later copy replaces it.
void keep_old_certificate(const std::filesystem::path& file, const std::string& content) {
  const std::string copy =
      fmt::format("{}.old-{}", file.string(), to_hex(sha256(content)).substr(0, 8));
  replace_file(copy, content, Readers::kOwnerOnly);
  fmt::print("The old certificate is kept as {}.\n", quote(copy));
}

int run_certificate(const cli::Arguments& arguments) {
  const DataFolder folder = DataFolder::open(arguments.required("data"));
  const Config config = Config::read(folder.config());
  std::vector<std::string> hosts = default_hosts(config);
  for (const std::string& host : arguments.words) {
    check_host(host);
    if (std::ranges::find(hosts, host) == hosts.end()) {
      hosts.push_back(host);
    }
  }

  if (const std::optional<std::string> old = read_small_file(config.certificate)) {
    if (!arguments.has("replace")) {
      throw Error(Code::kExists,
                  "there already is a certificate: " + quote(config.certificate.string()),
                  "users who have pinned it will refuse a new one until they run 'flr trust'",
                  "pass --replace to replace it all the same");
    }
    keep_old_certificate(config.certificate, *old);
  }
  write_certificate(config, hosts);
  fmt::print(
      "Made a certificate for {}.\n"
      "A running server takes it up on SIGHUP. Users who pinned another then run:\n"
      "  flr trust URL {}\n",
      fmt::join(hosts, ", "), config.load_tls().fingerprint());
  return 0;
}

}  // namespace

cli::Command certificate_command() {
  return {
      .name = "certificate",
      .words = "[HOST...]",
      .summary = "Make a new self-signed TLS certificate",
      .details =
          "It names loopback, this machine, the addresses in config.ini, and each HOST. The key "
          "stays, unless its file is missing. flr needs none of those names, but browsers and "
          "curl check them.",
      .options = {{"replace", 0, "", "replace the one that there is"}, kDataOption},
      .examples = {"flr-server certificate flr.example.com --replace --data /srv/flr"},
      .run = run_certificate};
}

}  // namespace flr::server
