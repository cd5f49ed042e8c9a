#include <fmt/core.h>
#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/account_calls.h"
#include "lib/cli/admin_text.h"
#include "lib/cli/command.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

int run_token_create(const cli::Arguments& arguments) {
  const api::CreateToken request = cli::token_request(arguments, "");
  const api::NewToken made = operations::call_server(server_of(arguments), request);
  write_content(made.token + '\n');
  if (made.is_shortened) {
    terminal().warn(
        fmt::format("this token expires on {}, with the one that you are using; to make one that "
                    "lasts longer, run 'flr login' first",
                    local_time(made.expires)));
  }
  return 0;
}

int run_token_list(const cli::Arguments& arguments) {
  const auto tokens = operations::call_server(server_of(arguments), api::ListTokens{}).tokens;
  write_out(cli::token_listing(arguments, tokens));
  return 0;
}

int run_token_revoke(const cli::Arguments& arguments) {
  const api::RevokeToken request = cli::revocation(arguments);
  operations::call_server(server_of(arguments), request);
  say("Revoked token {}.", request.number);
  return 0;
}

}  // namespace

std::vector<cli::Command> token_commands() {
  return {
      {.name = "token create",
       .summary = "Print a new token that stands for you",
       .details = "A token with the role 'report' can only read, and report checks. A limited "
                  "token cannot make other tokens.",
       .options = {cli::kLabelOption, cli::kExpiresOption, cli::kTokenCollectionOption,
                   cli::kTokenRoleOption, kUrlOption},
       .examples = {"flr token create --label 'build machine' --expires 90d",
                    "flr token create --collection robot --role report"},
       .run = run_token_create},
      {.name = "token list",
       .summary = "List your tokens and logins",
       .options = {kUrlOption, kJsonOption},
       .examples = {"flr token list"},
       .run = run_token_list},
      {.name = "token revoke",
       .words = "NUMBER",
       .summary = "End one of them at once",
       .options = {kUrlOption},
       .examples = {"flr token revoke 7"},
       .run = run_token_revoke},
  };
}

}  // namespace flr::client
