#include "flr-client/commands/commands.h"
#include "flr-client/operations/accounts.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/api/account_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/cli/prompt.h"
#include "lib/remote/url.h"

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

int run_login(const cli::Arguments& arguments) {
  const operations::ServerContext server{remote::Url::parse(arguments.word(0)), terminal()};
  operations::contact_server(server);
  const bool is_invited = arguments.one_of("invitation", "user") == "invitation";
  const std::string code = arguments.value("invitation").value_or("");
  api::Login request{
      .user = is_invited ? operations::read_invitation(server, code) : user_name(arguments),
      .label = "flr login"};
  request.password = cli::read_password(arguments.has("password-stdin"), is_invited);
  if (is_invited) {
    operations::accept_invitation(server, {code, request.password});
  }
  operations::log_in(server, request);
  say("Logged in to {} as {}.", server.url.server(), printable(request.user));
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
                      {"invitation", 0, "CODE", "choose your password with this"},
                      {"password-stdin", 0, "", "read the password from standard input"}},
          .examples = {"flr login flr://127.0.0.1:4004 --user alice"},
          .run = run_login};
}

}  // namespace flr::client
