// `flr group`: what an admin of the server does with groups.
#include <fmt/format.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/group_calls.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

// People type it as it stands in a rule, too.
std::string group_name(const cli::Arguments& arguments) {
  const std::string typed = arguments.word(0);
  return typed.substr(typed.starts_with(api::kGroupMark) ? 1 : 0);
}

std::vector<std::string> user_names(const cli::Arguments& arguments) {
  return {arguments.words.begin() + 1, arguments.words.end()};
}

void say_group(const api::Group& group) {
  std::vector<std::string> members;
  members.reserve(group.members.size());
  for (const api::GroupMember& member : group.members) {
    members.push_back(printable(member.name) + (member.from_directory ? " (LDAP)" : ""));
  }
  say("@{}: {}", printable(group.name),
      members.empty() ? "nobody" : fmt::to_string(fmt::join(members, ", ")));
}

int run_group_create(const cli::Arguments& arguments) {
  say_group(operations::call_server(
      server_of(arguments), api::CreateGroup{group_name(arguments), user_names(arguments)}));
  return 0;
}

int run_group_add(const cli::Arguments& arguments) {
  const api::EditGroup edit{.name = group_name(arguments), .add = user_names(arguments)};
  say_group(operations::call_server(server_of(arguments), edit));
  return 0;
}

int run_group_remove(const cli::Arguments& arguments) {
  const api::EditGroup edit{.name = group_name(arguments), .remove = user_names(arguments)};
  say_group(operations::call_server(server_of(arguments), edit));
  return 0;
}

int run_group_delete(const cli::Arguments& arguments) {
  operations::call_server(server_of(arguments), api::DeleteGroup{group_name(arguments)});
  say("Deleted the group {}, and its roles.", quote(group_name(arguments)));
  return 0;
}

int run_group_list(const cli::Arguments& arguments) {
  const auto groups = operations::call_server(server_of(arguments), api::ListGroups{}).groups;
  if (arguments.has("json")) {
    print_json(json_of(groups));
    return 0;
  }
  std::ranges::for_each(groups, say_group);
  if (groups.empty()) {
    say("There are no groups. Make one with: flr group create NAME");
  }
  return 0;
}

}  // namespace

std::vector<cli::Command> group_commands() {
  return {
      {.name = "group create",
       .words = "NAME [USER...]",
       .summary = "Create a group of users",
       .details =
           "Only an admin of the server can manage groups. Write @NAME where a user may stand: "
           "in a grant, among a review's reviewers, or in a post.",
       .options = {kUrlOption},
       .examples = {"flr group create artists ana bob"},
       .run = run_group_create},
      {.name = "group add",
       .words = "NAME USER...",
       .summary = "Put users into a group",
       .options = {kUrlOption},
       .examples = {"flr group add artists carol"},
       .run = run_group_add},
      {.name = "group remove",
       .words = "NAME USER...",
       .summary = "Take users out of a group",
       .options = {kUrlOption},
       .examples = {"flr group remove artists carol"},
       .run = run_group_remove},
      {.name = "group delete",
       .words = "NAME",
       .summary = "Delete a group, and its roles",
       .options = {kUrlOption},
       .examples = {"flr group delete artists"},
       .run = run_group_delete},
      {.name = "group list",
       .summary = "List the groups and their members",
       .options = {kUrlOption, kJsonOption},
       .examples = {"flr group list"},
       .run = run_group_list},
  };
}

}  // namespace flr::client
