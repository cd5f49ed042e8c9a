#include "flr-client/commands/commands.h"
#include "flr-client/operations/accounts.h"
#include "flr-client/terminal/output.h"
#include "lib/base/error.h"
#include "lib/cli/command.h"
#include "lib/remote/url.h"

namespace flr::client {
namespace {

int run_trust(const cli::Arguments& arguments) {
  const remote::Url url = remote::Url::parse(arguments.word(0));
  if (!url.uses_tls) {
    throw Error(Code::kUsage, "only flrs:// servers have a certificate", "",
                "write the address with flrs://");
  }
  if (arguments.has("forget") == (arguments.words.size() == 2)) {
    throw Error(Code::kUsage, "give a fingerprint, or pass --forget");
  }
  if (arguments.has("forget")) {
    operations::trust_certificate(url, std::nullopt);
    say("Forgot the certificate of {}.", url.server());
  } else {
    operations::trust_certificate(url, arguments.word(1));
    say("Pinned that certificate for {}.", url.server());
  }
  return 0;
}

}  // namespace

cli::Command trust_command() {
  return {.name = "trust",
          .words = "URL [FINGERPRINT]",
          .summary = "Pin a server's certificate",
          .details =
              "Use it before the first contact, or after the certificate was replaced. A "
              "certificate from an authority that this machine or FLR_CA_FILE knows needs no pin.",
          .options = {{"forget", 0, "", "treat the server as new"}},
          .examples = {"flr trust flrs://flr.example.com \"$FINGERPRINT\""},
          .run = run_trust};
}

}  // namespace flr::client
