#include "flr-client/commands/commands.h"
#include "flr-client/remote/logins.h"
#include "flr-client/remote/server.h"
#include "flr-client/ui/output.h"
#include "lib/api/account_calls.h"
#include "lib/base/text.h"
#include "lib/cli/prompt.h"
#include "lib/os/process.h"

namespace flr::client {
namespace {

std::string user_name(const cli::Arguments& arguments) {
  if (auto name = arguments.value("user")) {
    return std::move(*name);
  }
  if (!cli::can_prompt()) {
    throw Error(Code::kUsage, "cannot ask for a user name", "there is no terminal",
                "pass --user NAME and --password-stdin");
  }
  return std::string(trim(cli::ask("User: ")));
}

// Makes a call that holds no secret. So the certificate is shown, and a server that is wrong or
// down is reported, before anyone has typed a password.
void make_first_contact(const Server& server) {
  try {
    server.call(api::WhoAmI{});
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw;
    }
  }
}

int run_login(const cli::Arguments& arguments) {
  const remote::Url url = remote::Url::parse(arguments.word(0));
  const Server server(url, "");
  make_first_contact(server);
  api::Login request{.user = user_name(arguments), .label = "flr login"};
  request.password = cli::read_password(arguments.has("password-stdin"), false);
  save_token(url, server.call(request).token);
  say("Logged in to {} as {}.", url.server(), printable(request.user));
  if (environment("FLR_TOKEN")) {
    warn("FLR_TOKEN is set, and is used instead of this login");
  }
  return 0;
}

}  // namespace

cli::Command login_command() {
  return {.name = "login",
          .words = "URL",
          .summary = "Log in to a server",
          .details =
              "Trades your password for a token, and saves that in ~/.config/flr. Other commands "
              "use FLR_TOKEN instead, if that is set.",
          .options = {{"user", 'u', "NAME", "who you are"},
                      {"password-stdin", 0, "", "read the password from standard input"}},
          .examples = {"flr login flr://127.0.0.1:4004 --user alice"},
          .run = run_login};
}

}  // namespace flr::client
