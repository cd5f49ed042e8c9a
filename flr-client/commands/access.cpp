// `flr grant`, `revoke`, `access` and `audit`: what an admin of a collection does.
#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/access_calls.h"
#include "lib/base/named_enum.h"
#include "lib/base/text.h"
#include "lib/cli/admin_text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"
#include "lib/remote/url.h"

namespace flr::client {
namespace {

const cli::Option kFolderOption{"folder", 0, "FOLDER", "only there; from the collection's root"};

std::string place_phrase(const remote::Url& url, const std::string& folder) {
  return folder.empty() ? url.collection : fmt::format("{} of {}", quote(folder), url.collection);
}

void say_remarks(const api::RightsChanged& changed) {
  for (const std::string& remark : changed.remarks) {
    say("{}", remark);
  }
}

// One for each folder of --only. They are all checked before the first is made.
std::vector<api::Grant> typed_grants(const cli::Arguments& arguments) {
  const bool only = arguments.one_of("folder", "only") == "only";
  std::vector<api::Grant> grants;
  for (const std::string& folder :
       only ? arguments.values("only") : std::vector{arguments.value("folder").value_or(".")}) {
    grants.push_back(
        api::typed_grant(arguments.word(0), arguments.word(1), path_from_root(folder), only));
  }
  return grants;
}

int run_grant(const cli::Arguments& arguments) {
  const operations::ServerContext server = collection_of(arguments);
  for (const api::Grant& grant : typed_grants(arguments)) {
    const api::RightsChanged changed = operations::call_server(server, grant);
    const std::string place = place_phrase(server.url, grant.folder);
    if (grant.role == api::Role::kNone) {
      say("Hid {} from {}.", place, printable(grant.user));
    } else {
      say("Granted {} the role {} in {}{}.", printable(grant.user), name_of(grant.role), place,
          grant.only ? ", as one of the only folders that they see" : "");
    }
    say_remarks(changed);
  }
  return 0;
}

int run_revoke(const cli::Arguments& arguments) {
  const operations::ServerContext server = collection_of(arguments);
  const api::Revoke revoke{arguments.word(0),
                           path_from_root(arguments.value("folder").value_or("."))};
  const api::RightsChanged changed = operations::call_server(server, revoke);
  say("Revoked the role of {} in {}.", printable(revoke.user),
      place_phrase(server.url, revoke.folder));
  say_remarks(changed);
  return 0;
}

int explain_access(const cli::Arguments& arguments, const std::string& user) {
  const operations::ServerContext server = collection_of(arguments);
  const auto access = operations::call_server(server, api::ExplainAccess{user});
  if (arguments.has("json")) {
    print_json(json_of(access));
    return 0;
  }
  say("{}{}{}{}", printable(access.user), access.role == api::Role::kAdmin ? ", an admin" : "",
      access.groups.empty() ? ""
                            : printable(fmt::format(", in @{}", fmt::join(access.groups, ", @"))),
      access.disabled ? ", is disabled. Otherwise:" : ":");
  for (const api::FolderAccess& folder : access.folders) {
    const char* root =
        access.folders.size() == 1 ? "the whole collection" : "all that is not listed";
    say("  {:20} {}", api::access_in_words(folder),
        folder.folder.empty() ? root : quote(folder.folder));
  }
  return 0;
}

int run_access(const cli::Arguments& arguments) {
  const std::string wanted = arguments.one_of("public", "private");
  if (arguments.one_of("user", wanted) == "user") {
    return explain_access(arguments, arguments.required("user"));
  }
  const operations::ServerContext server = collection_of(arguments);

  if (!wanted.empty()) {
    operations::call_server(server, api::SetPublic{wanted == "public"});
  }
  const auto access = operations::call_server(server, api::ListAccess{});
  if (arguments.has("json")) {
    print_json(json_of(access));
    return 0;
  }
  say("{} is {}. Admins of the server need no role.", server.url.collection,
      access.is_public ? "public: anyone may read it" : "private");
  for (const api::Grant& grant : access.grants) {
    say("  {:16} {}{}", printable(grant.user), name_of(grant.role),
        grant.folder.empty() ? "" : (grant.only ? " only in " : " in ") + printable(grant.folder));
  }
  return 0;
}

int run_audit(const cli::Arguments& arguments) {
  const operations::ServerContext server = collection_of(arguments);
  const std::string listing = cli::audit_listing(
      arguments, [&](const api::Audit& page) { return operations::call_server(server, page); });
  write_out(listing);
  return 0;
}

}  // namespace

std::vector<cli::Command> access_commands() {
  return {
      {.name = "grant",
       .words = "USER ROLE",
       .summary = "Give a user or a @group a role: read, write or admin",
       .details =
           "With --only, they see nothing but such folders. With --folder, the role none hides "
           "that "
           "folder or file, and read or write decides who may change it. The deepest rule decides. "
           "With --folder, the user '*' stands for everyone who has a role.",
       .options = {kFolderOption,
                   {"only", 0, "FOLDER", "they see nothing else; may be repeated", true},
                   kUrlOption},
       .examples = {"flr grant bob write", "flr grant carol write --only art/props",
                    "flr grant @interns none --folder contracts",
                    "flr grant '*' read --folder boards"},
       .run = run_grant},
      {.name = "revoke",
       .words = "USER",
       .summary = "Take away a user's role, or one folder's rule",
       .details = "A rule that hides a folder ends only if --folder names it.",
       .options = {kFolderOption, kUrlOption},
       .examples = {"flr revoke bob"},
       .run = run_revoke},
      {.name = "access",
       .summary = "Show who has which role",
       .options = {{"public", 0, "", "let anyone read the collection"},
                   {"private", 0, "", "let only those with a role read it"},
                   {"user", 0, "NAME", "show what this user sees and may change"},
                   kUrlOption,
                   kJsonOption},
       .examples = {"flr access", "flr access --user carol"},
       .run = run_access},
      {.name = "audit",
       .summary = "Show the collection's audit log, newest first",
       .options = {cli::kEntriesOption, kUrlOption, kJsonOption},
       .examples = {"flr audit -n 20"},
       .run = run_audit},
  };
}

}  // namespace flr::client
