#include <fmt/core.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "lib/api/account_calls.h"

namespace flr::server {
namespace {

int run_token_create(const cli::Arguments& arguments) {
  const api::CreateToken request{arguments.word(0), arguments.value("label").value_or("")};
  fmt::print("{}\n", AdminSession(arguments.required("data")).call(request).token);
  return 0;
}

}  // namespace

std::vector<cli::Command> token_commands() {
  return {
      {.name = "token create",
       .words = "NAME",
       .summary = "Print a new token for a user",
       .options = {{"label", 0, "TEXT", "what the token is for"}, kDataOption},
       .examples = {"export FLR_TOKEN=$(flr-server token create ci --data /srv/flr)"},
       .run = run_token_create},
  };
}

}  // namespace flr::server
