#include <fmt/core.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "lib/api/account_calls.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"
#include "lib/cli/terminal_observer.h"
#include "lib/remote/waiting.h"

namespace flr::server {
namespace {

int run_reindex(const cli::Arguments& arguments) {
  const AdminSession admin(arguments.required("data"));
  for (const std::string& name : admin.collections(arguments.words)) {
    const remote::Session session = admin.session(name);
    const std::uint64_t revisions = session.call(api::Reindex{}).revisions;
    cli::TerminalObserver terminal;
    remote::when_indexed(session, api::ListPlans{.revision = revisions, .limit = 1}, terminal);
    fmt::print("Indexed the comments of {}: {}.\n", name, count_of(revisions, "revision"));
  }
  return 0;
}

}  // namespace

cli::Command reindex_command() {
  return {
      .name = "reindex",
      .words = "[COLLECTION...]",
      .summary = "Build the index of comments anew",
      .details =
          "Of all collections, unless some are named. Notes keep their ids, and dismissals stay.",
      .options = {kDataOption},
      .examples = {"flr-server reindex robot --data /srv/flr"},
      .run = run_reindex};
}

}  // namespace flr::server
