#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/remote/logins.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/account_calls.h"

namespace flr::client {
namespace {

int run_logout(const cli::Arguments& arguments) {
  const remote::Url url = named_or_own_url(arguments.word(0));
  const std::optional<std::string> token = saved_token(url);
  if (!token) {
    say("You were not logged in to {}.", url.server());
    return 0;
  }
  // Forget it here even if the server cannot be told.
  forget_token(url);
  try {
    Server(url, *token).call(api::Logout{});
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw Error(error.code(), "your token is forgotten here, but is still valid", error.summary(),
                  "log in again later, and revoke it");
    }
  }
  say("Logged out of {}.", url.server());
  return 0;
}

}  // namespace

cli::Command logout_command() {
  return {.name = "logout",
          .words = "[URL]",
          .summary = "Revoke and forget a saved login",
          .details = "In a working copy, URL may be left out.",
          .examples = {"flr logout flr://127.0.0.1:4004"},
          .run = run_logout};
}

}  // namespace flr::client
