#include <fmt/core.h>

#include "flr-server/commands/commands.h"
#include "flr-server/config.h"
#include "flr-server/data_folder.h"

namespace flr::server {
namespace {

int run_fingerprint(const cli::Arguments& arguments) {
  const DataFolder folder = DataFolder::open(arguments.required("data"));
  fmt::print("{}\n", Config::read(folder.config()).load_tls().fingerprint());
  return 0;
}

}  // namespace

cli::Command fingerprint_command() {
  return {.name = "fingerprint",
          .summary = "Print the SHA-256 fingerprint of the TLS certificate",
          .details = "Users compare it with the one that flr shows them when it first connects.",
          .options = {kDataOption},
          .examples = {"flr-server fingerprint --data /srv/flr"},
          .run = run_fingerprint};
}

}  // namespace flr::server
