// The pages for the server's admins: its collections, users and groups, and the audit log.
#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "lib/api/access_calls.h"
#include "lib/api/group_calls.h"

namespace flr::web {

namespace {

Data group_row(Visit& visit, const api::Group& group) {
  const auto member_row = [](const api::GroupMember& member) {
    return Data{{"member", member.name}, {"from_directory", member.from_directory}};
  };
  return {{"group", group.name},
          {"members", rows_of(group.members, member_row)},
          {"add_form", form_data(visit, "members " + group.name)}};
}

}  // namespace

Response admin_page(Visit& visit) {
  const auto user_row = [&](const api::UserInfo& user) {
    return Data{
        {"name", user.name},
        {"admin", user.admin},
        {"disabled", user.disabled},
        {"full_name", user.full_name},
        {"profile_form", form_with_values(visit, "profile " + user.name,
                                          {{"full_name", user.full_name}, {"email", user.email}})},
        {"is_me", user.name == visit.account().user},
        {"password_form", form_data(visit, "password " + user.name)}};
  };
  nymph::Array users = rows_of(visit.call(api::ListUsers{}).users, user_row);
  return visit.page("admin", "Admin",
                    {{"users", std::move(users)},
                     {"collections", get_collections(visit)},
                     {"collection_form", form_data(visit, "collection")},
                     {"groups", rows_of(visit.call(api::ListGroups{}).groups,
                                        std::bind_front(group_row, std::ref(visit)))},
                     {"group_form", form_data(visit, "group")},
                     {"user_form", form_data(visit, "user")}});
}

Response audit_page(Visit& visit) {
  return visit.page("audit", "Audit log", {{"entries", audit_entries(visit)}});
}

}  // namespace flr::web
