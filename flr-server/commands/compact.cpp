#include <fmt/format.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "lib/base/text.h"
#include "lib/cli/terminal_observer.h"
#include "lib/os/clock.h"
#include "lib/remote/waiting.h"

namespace flr::server {
namespace {

int run_compact(const cli::Arguments& arguments) {
  const std::string typed = arguments.value("older-than").value_or("24h");
  const std::optional<std::uint64_t> age = typed == "0" ? 0 : parse_duration(typed);
  if (!age) {
    throw Error(Code::kUsage, quote(typed) + " is not an age", "", "write 0, 45m, 12h or 30d");
  }
  const AdminSession admin(arguments.required("data"));
  for (const std::string& name : admin.collections(arguments.words)) {
    cli::TerminalObserver terminal;
    const api::JobReport report =
        remote::run_job(admin.session(name), api::Compact{.older_than = *age}, terminal);
    fmt::print("{}: freed {}, {}.\n", name, count_of(report.objects, "object"),
               human_bytes(report.bytes));
    if (report.unknown_packs > 0) {
      fmt::print(
          "  Kept {} that its database does not know. A newer state of the database may need "
          "those.\n",
          count_of(report.unknown_packs, "pack"));
    }
  }
  return 0;
}

}  // namespace

cli::Command compact_command() {
  return {.name = "compact",
          .words = "[COLLECTION...]",
          .summary = "Free what abandoned uploads and deleted shelves left",
          .details =
              "Commits can go on meanwhile. Nothing that a revision or a shelf uses is "
              "touched. Recent uploads stay, so that their commits can still resume.",
          .options = {kDataOption, {"older-than", 0, "AGE", "free only uploads this old (24h)"}},
          .examples = {"flr-server compact --data /srv/flr"},
          .run = run_compact};
}

}  // namespace flr::server
