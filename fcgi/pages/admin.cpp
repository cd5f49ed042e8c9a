// The pages for the server's admins: its collections, users and groups, and the audit log.
#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/api/collection_calls.h"
#include "lib/api/group_calls.h"
#include "lib/base/text.h"

namespace flr::web {

namespace {

nymph::Array collection_rows(Visit& visit, const std::vector<api::CollectionState>& states) {
  std::set<std::string> public_ones;
  for (const api::CollectionInfo& info : visit.call(api::ListCollections{}).collections) {
    public_ones.insert(info.is_public ? info.name : "");
  }
  return rows_of(states, [&](const api::CollectionState& state) {
    return Data{{"name", state.name},
                {"public", public_ones.contains(state.name)},
                {"archived", state.is_archived},
                {"deleted", state.erase_at != 0},
                {"state", api::state_in_words(state)},
                {"rename_form",
                 form_with_values(visit, "rename " + state.name, {{"new_name", state.name}})},
                {"quota_form", form_data(visit, "quota " + state.name)}};
  });
}

Data user_row(Visit& visit, const api::UserInfo& user) {
  return {
      {"name", user.name},
      {"link", "/admin/user?name=" + url_escape(user.name)},
      {"admin", user.admin},
      {"disabled", user.disabled},
      {"from_directory", user.from_directory},
      {"full_name", user.full_name},
      {"profile_form", form_with_values(visit, "profile " + user.name,
                                        {{"full_name", user.full_name}, {"email", user.email}})},
      {"is_me", user.name == visit.account().user},
      {"password_form",
       user.from_directory ? Value() : Value(form_data(visit, "password " + user.name))}};
}

Data belongings_row(Visit& visit, const Belongings& own) {
  const auto shelf_row = [](const api::ShelfInfo& shelf) {
    return Data{{"shelf", shelf.name},
                {"message", shelf.message},
                {"files", count_of(shelf.files, "file")},
                {"time", time_data(shelf.created)}};
  };
  return {{"in", own.collection},
          {"is_unreadable", own.is_unreadable},
          {"locks", rows_of(own.locks,
                            [&](const api::LockInfo& lock) {
                              return lock_row(visit, own.collection, lock);
                            })},
          {"shelves", rows_of(own.shelves, shelf_row)},
          {"reviews", rows_of(own.reviews, std::bind_front(review_row, own.collection))}};
}

void add_user_details(Visit& visit, Data& data) {
  const api::UserInfo user = requested_user(visit);
  const std::vector<Belongings> belongings = belongings_of(visit, user.name);
  nymph::Array groups;
  for (const api::Group& group : visit.call(api::ListGroups{}).groups) {
    if (std::ranges::count(group.members, user.name, &api::GroupMember::name) > 0) {
      groups.emplace_back(Data{{"group", group.name}});
    }
  }
  Data found = user_row(visit, user);
  found.set("groups", std::move(groups));
  found.set("tokens", rows_of(visit.call(api::ListTokens{user.name}).tokens, token_row));
  found.set("holds_locks", std::ranges::any_of(belongings, [](const Belongings& own) {
              return !own.locks.empty();
            }));
  found.set("belongings",
            rows_of(belongings, [&](const Belongings& own) { return belongings_row(visit, own); }));
  data.set("found", std::move(found));
}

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
  nymph::Array users =
      rows_of(visit.call(api::ListUsers{}).users, std::bind_front(user_row, std::ref(visit)));
  const auto [states, last_backup] = visit.call(api::ListCollectionStates{});
  return visit.page("admin", "Admin",
                    {{"users", std::move(users)},
                     {"collections", collection_rows(visit, states)},
                     {"backup", api::backup_in_words(last_backup)},
                     {"collection_form", form_data(visit, "collection")},
                     {"groups", rows_of(visit.call(api::ListGroups{}).groups,
                                        std::bind_front(group_row, std::ref(visit)))},
                     {"group_form", form_data(visit, "group")},
                     {"user_form", form_data(visit, "user")}});
}

Response user_page(Visit& visit) {
  return page_with_filters(visit, "user", "A user", {},
                           [&](Data& data) { add_user_details(visit, data); });
}

Response audit_page(Visit& visit) {
  return visit.page("audit", "Audit log", {{"entries", audit_entries(visit)}});
}

}  // namespace flr::web
