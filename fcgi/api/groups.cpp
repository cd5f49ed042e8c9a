// The API routes for groups.
#include <fmt/format.h>

#include "fcgi/api/api.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::web {

Value get_groups(Visit& visit) {
  return json_of(visit.call(api::ListGroups{}).groups);
}

Value post_group(Visit& visit) {
  const std::string typed(trim(visit.required("name")));
  const api::Group group = visit.call(api::CreateGroup{
      typed.substr(typed.starts_with(api::kGroupMark) ? 1 : 0), visit.list("members", ',')});
  visit.confirm(
      fmt::format("Created the group. In a collection's settings, name it as @{}.", group.name));
  return json_of(group);
}

Value patch_group(Visit& visit) {
  const api::Group group = visit.call(
      api::EditGroup{visit.required("name"), visit.list("add", ','), visit.list("remove", ',')});
  visit.confirm(fmt::format("The group {} now has {}.", group.name,
                            count_of(group.members.size(), "member")));
  return json_of(group);
}

Value delete_group(Visit& visit) {
  visit.call(api::DeleteGroup{visit.required("name")});
  visit.confirm(fmt::format("Deleted the group {}, and its roles.", visit.field("name")));
  return Data();
}

}  // namespace flr::web
