// Groups, and who is in them.
#include <fmt/format.h>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/group_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

std::vector<User> users_named(const Caller& caller, const std::vector<std::string>& names) {
  check_page_size(names.size(), "users");
  std::vector<User> users;
  users.reserve(names.size());
  for (const std::string& name : names) {
    users.push_back(caller.accounts().user_to_be(name));
  }
  return users;
}

// As in "art +ana -bob".
std::string describe_edit(const api::EditGroup& edit) {
  std::string text = edit.name;
  for (const std::string& name : edit.add) {
    text += " +" + name;
  }
  for (const std::string& name : edit.remove) {
    text += " -" + name;
  }
  return text;
}

api::Group create_group(const Caller& caller, api::CreateGroup& call) {
  Groups& groups = caller.accounts().groups;
  const std::vector<User> members = users_named(caller, call.members);
  const Grantee group = groups.create(call.name);
  groups.edit(group, members, {});
  caller.audit(AuditEvent::kGroupCreated, describe_edit({call.name, call.members}));
  return groups.describe(group);
}

api::Group edit_group(const Caller& caller, api::EditGroup& call) {
  Groups& groups = caller.accounts().groups;
  const Grantee group = groups.get(call.name);
  groups.edit(group, users_named(caller, call.add), users_named(caller, call.remove));
  caller.audit(AuditEvent::kGroupChanged, describe_edit(call));
  return groups.describe(group);
}

api::Done delete_group(const Caller& caller, api::DeleteGroup& call) {
  const Grantee group = caller.accounts().groups.get(call.name);
  if (const auto collection = caller.accounts().rights.collection_that_hides_from(group)) {
    throw Error(Code::kConflict, "cannot delete the group " + quote(call.name),
                fmt::format("a rule in {} hides a folder from its members", quote(*collection)),
                "revoke that rule first, if they may see the folder");
  }
  caller.accounts().groups.remove(group);
  caller.audit(AuditEvent::kGroupDeleted, call.name);
  return {};
}

api::ListGroups::Reply list_groups(const Caller& caller, api::ListGroups& /*call*/) {
  return {caller.accounts().groups.list()};
}

}  // namespace

void add_group_methods(Service& service) {
  service.add(create_group);
  service.add(edit_group);
  service.add(delete_group);
  service.add(list_groups);
}

}  // namespace flr::server
