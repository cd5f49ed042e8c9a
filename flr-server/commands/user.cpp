#include <fmt/core.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "lib/api/account_calls.h"
#include "lib/base/text.h"
#include "lib/cli/prompt.h"

namespace flr::server {
namespace {

const cli::Option kPasswordStdin{"password-stdin", 0, "", "read the password from standard input"};

int run_user_add(const cli::Arguments& arguments) {
  const std::string data = arguments.required("data");
  api::AddUser request{.user = arguments.word(0), .admin = arguments.has("admin")};
  // Ask first, so that the folder is not locked while someone types.
  if (arguments.has("password-stdin") || cli::can_prompt()) {
    request.password = cli::read_password(arguments.has("password-stdin"), true);
  }
  AdminSession(data).call(request);
  fmt::print("Added the {} {}{}.\n", request.admin ? "admin" : "user", quote(request.user),
             request.password ? "" : " without a password: only tokens will work");
  return 0;
}

}  // namespace

std::vector<cli::Command> user_commands() {
  return {
      {.name = "user add",
       .words = "NAME",
       .summary = "Add a user",
       .details =
           "Asks for a password on a terminal. With neither a terminal nor --password-stdin the "
           "user gets no password, which suits a build machine that uses a token.",
       .options = {{"admin", 0, "", "may create collections, and do anything in all of them"},
                   kPasswordStdin,
                   kDataOption},
       .examples = {"flr-server user add alice --admin --data /srv/flr"},
       .run = run_user_add},
  };
}

}  // namespace flr::server
