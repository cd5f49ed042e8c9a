#include <fmt/core.h>

#include "flr-server/admin_session.h"
#include "flr-server/commands/commands.h"
#include "lib/base/text.h"
#include "lib/cli/admin_text.h"
#include "lib/cli/prompt.h"
#include "lib/json/json.h"

namespace flr::server {
namespace {

const cli::Option kPasswordStdin{"password-stdin", 0, "", "read the password from standard input"};

// Reports a wrong folder before anyone has typed a password for it.
std::string checked_data_folder(const cli::Arguments& arguments) {
  std::string data = arguments.required("data");
  DataFolder::open(data);
  return data;
}

int run_user_add(const cli::Arguments& arguments) {
  const std::string data = checked_data_folder(arguments);
  api::AddUser request{.user = arguments.word(0),
                       .admin = arguments.has("admin"),
                       .full_name = arguments.value("full-name").value_or(""),
                       .email = arguments.value("email").value_or("")};
  // Ask first, so that the folder is not locked while someone types.
  if (arguments.has("password-stdin") || cli::can_prompt()) {
    request.password = cli::read_password(arguments.has("password-stdin"), true);
  }
  AdminSession(data).call(request);
  fmt::print("Added the {} {}{}.\n", request.admin ? "admin" : "user", quote(request.user),
             request.password ? "" : " without a password: only tokens will work");
  return 0;
}

int run_user_invite(const cli::Arguments& arguments) {
  const api::Invite request = cli::invitation_request(arguments);
  const api::Invite::Reply made = AdminSession(arguments.required("data")).call(request);
  fmt::print("{}", cli::invitation_text(request, made, made.url.empty() ? "URL" : made.url));
  if (made.url.empty()) {
    fmt::print("The server is not running. Put its address in place of URL.\n");
  }
  return 0;
}

int run_user_list(const cli::Arguments& arguments) {
  const auto users = AdminSession(arguments.required("data")).call(api::ListUsers{}).users;
  if (arguments.has("json")) {
    fmt::print("{}\n", to_json(json_of(users)));
    return 0;
  }
  for (const api::UserInfo& user : users) {
    const std::string profile = cli::profile_text(user);
    fmt::print("{}{}{}{}{}\n", printable(user.name), user.admin ? "  admin" : "",
               user.from_directory ? "  ldap" : "", user.disabled ? "  disabled" : "",
               profile.empty() ? "" : "  " + profile);
  }
  return 0;
}

int run_user_set(const cli::Arguments& arguments) {
  const api::SetProfile request{arguments.word(0), arguments.value("full-name"),
                                arguments.value("email")};
  const std::string source = arguments.one_of("ldap", "local");
  if (!request.full_name && !request.email && source.empty()) {
    throw Error(Code::kUsage, "there is nothing to set", "",
                "pass --full-name, --email, --ldap or --local");
  }
  const AdminSession admin(arguments.required("data"));
  api::UserInfo user;
  if (!source.empty()) {
    user = admin.call(api::UseDirectory{request.user, source == "ldap"});
  }
  if (request.full_name || request.email) {
    user = admin.call(request);
  }
  fmt::print("{}{}  {}\n", printable(user.name), user.from_directory ? "  ldap" : "",
             cli::profile_text(user));
  return 0;
}

int run_user_password(const cli::Arguments& arguments) {
  const std::string data = checked_data_folder(arguments);
  const api::SetPassword request{
      .user = arguments.word(0),
      .password = cli::read_password(arguments.has("password-stdin"), true)};
  AdminSession(data).call(request);
  fmt::print("Changed the password of {}, and ended their logins.\n", quote(request.user));
  return 0;
}

template <bool kDisabled>
int run_user_switch(const cli::Arguments& arguments) {
  AdminSession(arguments.required("data")).call(api::DisableUser{arguments.word(0), kDisabled});
  fmt::print("{} {}.\n", kDisabled ? "Disabled" : "Enabled", quote(arguments.word(0)));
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
       .options = {cli::kAdminOption, cli::kFullNameOption, cli::kEmailOption, kPasswordStdin,
                   kDataOption},
       .examples = {"flr-server user add alice --admin --data /srv/flr"},
       .run = run_user_add},
      {.name = "user invite",
       .words = "NAME",
       .summary = "Add a user who chooses their own password",
       .options = {cli::kAdminOption, cli::kFullNameOption, cli::kEmailOption, cli::kExpiresOption,
                   cli::kAgainOption, kDataOption},
       .examples = {"flr-server user invite carol --data /srv/flr"},
       .run = run_user_invite},
      {.name = "user list",
       .summary = "List the users",
       .options = {cli::kJsonOption, kDataOption},
       .examples = {"flr-server user list --data /srv/flr"},
       .run = run_user_list},
      {.name = "user set",
       .words = "NAME",
       .summary = "Set a user's full name, mail address or way of logging in",
       .details = "An empty value removes it. --ldap and --local remove their password here.",
       .options = {cli::kFullNameOption,
                   cli::kEmailOption,
                   {"ldap", 0, "", "they log in through the directory from now on"},
                   {"local", 0, "", "they no longer do"},
                   kDataOption},
       .examples = {"flr-server user set alice --email alice@example.com --data /srv/flr"},
       .run = run_user_set},
      {.name = "user password",
       .words = "NAME",
       .summary = "Give a user a new password",
       .details = "Their logins end. Tokens that were made with 'token create' stay.",
       .options = {kPasswordStdin, kDataOption},
       .examples = {"flr-server user password alice --data /srv/flr"},
       .run = run_user_password},
      {.name = "user disable",
       .words = "NAME",
       .summary = "Shut a user out",
       .details = "Their password and tokens stop working at once. Their locks stay until an admin "
                  "breaks them.",
       .options = {kDataOption},
       .examples = {"flr-server user disable alice --data /srv/flr"},
       .run = run_user_switch<true>},
      {.name = "user enable",
       .words = "NAME",
       .summary = "Let a disabled user back in",
       .options = {kDataOption},
       .examples = {"flr-server user enable alice --data /srv/flr"},
       .run = run_user_switch<false>},
  };
}

}  // namespace flr::server
