#include <fmt/core.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "lib/cli/admin_text.h"

namespace flr::server {
namespace {

int run_audit(const cli::Arguments& arguments) {
  const AdminSession session(arguments.required("data"));
  const auto read = [&](const api::Audit& page) { return session.call(api::SiteAudit{page}); };
  fmt::print("{}", cli::audit_listing(arguments, read));
  return 0;
}

}  // namespace

cli::Command audit_command() {
  return {.name = "audit",
          .summary = "Show the audit log, newest first",
          .options = {cli::kEntriesOption, cli::kJsonOption, kDataOption},
          .examples = {"flr-server audit -n 20 --data /srv/flr"},
          .run = run_audit};
}

}  // namespace flr::server
