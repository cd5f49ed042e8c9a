#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/cli/admin_text.h"

namespace flr::client {
namespace {

remote::Url server_of(const cli::Arguments& arguments) {
  return named_or_own_url(arguments.value("url").value_or(""));
}

int run_token_create(const cli::Arguments& arguments) {
  const api::CreateToken request = cli::token_request(arguments, "");
  write_content(Server(server_of(arguments)).call(request).token + '\n');
  return 0;
}

int run_token_list(const cli::Arguments& arguments) {
  const auto tokens = Server(server_of(arguments)).call(api::ListTokens{}).tokens;
  write_out(cli::token_listing(arguments, tokens));
  return 0;
}

int run_token_revoke(const cli::Arguments& arguments) {
  const api::RevokeToken request = cli::revocation(arguments);
  Server(server_of(arguments)).call(request);
  say("Revoked token {}.", request.number);
  return 0;
}

}  // namespace

std::vector<cli::Command> token_commands() {
  return {
      {.name = "token create",
       .summary = "Print a new token that stands for you",
       .options = {cli::kLabelOption, cli::kExpiresOption, kUrlOption},
       .examples = {"flr token create --label 'build machine' --expires 90d"},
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
